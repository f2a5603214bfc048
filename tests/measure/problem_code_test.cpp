// A workload's own code, in real processes. See tests/programs/awkward.cpp.
#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"
#include "kokkos/support/runtime.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using ProblemCode = InFolder;

const std::string awkward = "\"$faulty\" --kernel awkward --impl kokkos --verify-only ";

TEST_F(ProblemCode, OneFunctionForBothModelsIsRefused) {
  EXPECT_THAT(shell("\"$faulty\" --kernel clash --impl host --verify-only --out run.json"),
              testing::FieldsAre(2, "", HasSubstr("are one function to the linker")));
}

TEST_F(ProblemCode, AHangInAnyPartTimesOutAndALongReferenceDoesNot) {
  if (kokkos_build().variants_on_gpu) GTEST_SKIP() << "hangs are tested on the host backend";
  // At once, since each takes five seconds or more.
  shell(
      fmt::format("start() {{ {}--input $1,sound --timeout $2 --out $1.json 2>$1.log; echo $? "
                  ">$1.code; }}\nfor part in constructor filling reference check slow; do start "
                  "$part 2 & done\nstart endless 0.1 & wait",
                  awkward));
  for (const std::string part : {"filling", "reference", "check", "endless"}) {
    EXPECT_EQ(read(part + ".code"), "1\n") << part;
    const Results results = parse_results(read(part + ".json"));
    EXPECT_TRUE(results.complete);
    EXPECT_EQ(results.rows.at(0).status, Status::failed);
    EXPECT_THAT(results.rows.at(0).reason,
                HasSubstr(fmt::format("timed out: the problem's own code took over {} s",
                                      part == "endless" ? 10 : 5)));
    EXPECT_EQ(results.rows.at(1).status, Status::ok) << results.rows.at(1).reason;
  }
  EXPECT_EQ(read("constructor.code"), "1\n");
  EXPECT_THAT(read("constructor.log"), HasSubstr("timed out"));
  EXPECT_EQ(read("slow.code"), "0\n") << read("slow.log");
}

TEST_F(ProblemCode, EveryHostResultArrivesAfterAnyNumberOfSteps) {
  for (const int steps : {1, 2, 3}) {
    const Finished run =
        shell(fmt::format("{}--input sound --type all --steps {}", awkward, steps));
    EXPECT_EQ(run.code, 0) << run.out;
    EXPECT_THAT(run.out, testing::ContainsRegex("to-host +verified"));
  }
}

}  // namespace
}  // namespace study::test
