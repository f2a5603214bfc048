// A user's matrix as it is downloaded, and what identifies it in the results.
#include <nlohmann/json.hpp>

#include <random>

#include "bench/analysis/suite/notes.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/matrix_market.hpp"
#include "bench/plan/plan.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string matrix_text(const std::string& rest) {
  return "%%MatrixMarket matrix coordinate real general\n" + rest;
}

class MatrixFile : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("m/m.mtx", matrix_text("2 2 2\n1 1 1.5\n2 2 -3\n"));
    write("m/m_b.mtx", matrix_text("2 1 1\n1 1 9\n"));
  }

  SparseMatrix load(const std::string& name) const { return read_matrix_market(folder / name); }

  std::string why_refused(const std::string& name) const {
    return refusal([&] { load(name); });
  }

  void run_on(const std::string& matrix, const std::string& out) const {
    const Finished run =
        study(fmt::format("--impl host --rounds 2 --matrix {} --out {}", matrix, out));
    ASSERT_EQ(run.code, 0) << run.errors;
  }
};

TEST_F(MatrixFile, ReadsTheSameHoweverItIsPacked) {
  write("m/._m.mtx", "what macOS adds");
  ASSERT_EQ(
      shell("set -e; gzip <m/m.mtx >m.mtx.gz; tar czf suite.tar.gz m/m_b.mtx m/m.mtx\n"
            "tar cf folder.tar ./m; tar czf alone.tgz -C m ._m.mtx m.mtx\n"
            "mkdir parts; { head -n2 m/m.mtx | gzip; tail -n+3 m/m.mtx | gzip; } >parts/m.mtx")
          .code,
      0);
  for (const char* name :
       {"m/m.mtx", "m.mtx.gz", "suite.tar.gz", "folder.tar", "alone.tgz", "parts/m.mtx"}) {
    const SparseMatrix matrix = load(name);
    EXPECT_EQ(matrix.values, (std::vector{1.5, -3.0})) << name;
    EXPECT_EQ(matrix.name, "m.mtx") << name;
    EXPECT_EQ(content_hash(matrix), "4698f26ff90cda4a") << "results files hold this hash";
  }
  EXPECT_THAT(study("--dry-run --matrix <(cat m.mtx.gz)").out, HasSubstr("2x2"));
}

TEST_F(MatrixFile, RefusalsNameTheCauseUnderTheSameLimits) {
  write("huge/huge.mtx", matrix_text("9 9 1000000000000\n"));
  write("bad/bad.mtx", matrix_text("2 2 1\n3 1 1\n"));
  write("notes.txt", "no matrix");
  write("empty.mtx", "");
  write("m.mtx.xz", std::string("\xfd"
                                "7zXZ\0\0",
                                7));
  ASSERT_EQ(shell("set -e; tar czf two.tgz m bad; tar czf none.tgz notes.txt; tar czf bad.tgz bad\n"
                  "tar czf huge.tgz huge; gzip huge/huge.mtx; gzip -k empty.mtx; tar czf m.tgz m\n"
                  "head -c 3000000 /dev/zero | tr '\\0' x | gzip >line.gz")
                .code,
            0);
  const std::vector<std::pair<const char*, const char*>> cases{
      {"two.tgz", "several matrices"},
      {"none.tgz", "holds no .mtx file"},
      {"bad.tgz", "bad.tgz: bad/bad.mtx, line 3: the row index '3'"},
      {"huge.tgz", "needs 32.0 TB"},
      {"huge/huge.mtx.gz", "needs 32.0 TB"},
      {"line.gz", "over 1 MiB"},
      {"empty.mtx", "the file is empty"},
      {"empty.mtx.gz", "the file is empty"},
      {"m.mtx.xz", "compressed in a way that is not read"},
      {"m", "Is a directory"}};
  for (const auto& [name, cause] : cases) EXPECT_THAT(why_refused(name), HasSubstr(cause));
  EXPECT_THAT(study("--matrix <(cat m.tgz)").errors, HasSubstr("cannot come through a pipe"));
}

TEST_F(MatrixFile, ADownloadThatWasCutShortIsRefused) {
  std::mt19937 random(9);
  std::string text = matrix_text("500 500 20000\n");
  for (int i = 0; i < 20000; ++i)
    text += fmt::format("{} {} {}\n", 1 + random() % 500, 1 + random() % 500, random());
  write("big/big.mtx", text);
  ASSERT_EQ(shell("tar czf big.tgz big && gzip big/big.mtx").code, 0);
  for (const char* name : {"big.tgz", "big/big.mtx.gz"}) {
    EXPECT_EQ(load(name).rows, 500);
    const std::string whole = read(name);
    for (int trial = 0; trial < 10; ++trial) {
      write("cut", whole.substr(0, 100 + random() % (whole.size() - 200)));
      EXPECT_THAT(why_refused("cut"), HasSubstr("truncated or damaged"));
    }
  }
}

TEST_F(MatrixFile, AWrongChecksumIsRefused) {
  ASSERT_EQ(shell("gzip <m/m.mtx >m.mtx.gz && tar czf m.tgz m && tar czf wide.tgz -b 4096 m").code,
            0);
  for (const char* name : {"m.mtx.gz", "m.tgz", "wide.tgz"}) {
    EXPECT_EQ(load(name).rows, 2);
    std::string packed = read(name);
    ++packed[packed.size() - 8];  // gzip ends in its checksum and the length
    write("damaged", packed);
    EXPECT_THAT(why_refused("damaged"), HasSubstr("truncated or damaged")) << name;
  }
}

TEST_F(MatrixFile, TwoMatricesOfOneNameAreTwoCases) {
  write("other/m.mtx", matrix_text("2 2 2\n1 1 1.5\n2 1 -3\n"));
  write("untidy/m.mtx", matrix_text("% the same\r\n2 2 2\r\n2 2 -3.0\r\n1 1 15e-1\r\n"));
  run_on("m/m.mtx", "a.json");
  run_on("other/m.mtx", "b.json");
  run_on("untidy/m.mtx", "same.json");
  auto older = nlohmann::json::parse(read("a.json"));
  ASSERT_EQ(older["results"][0].erase("matrix_hash"), 1U);
  write("older.json", older.dump());

  const auto compared = [&](const std::string& files) {
    return nlohmann::json::parse(study("compare --format json " + files).out);
  };
  for (const char* files : {"a.json same.json", "older.json b.json", "a.json older.json"}) {
    const auto rows = compared(files);
    ASSERT_EQ(rows.size(), 1U) << files;
    EXPECT_EQ(rows[0]["input"], "m.mtx");
    EXPECT_TRUE(rows[0]["ratio"].is_number());
  }
  const auto rows = compared("a.json b.json");
  ASSERT_EQ(rows.size(), 2U);
  const std::string first = "m.mtx #" + content_hash(load("m/m.mtx")).substr(0, 8);
  EXPECT_EQ(rows[0]["input"], first);
  EXPECT_EQ(rows[0]["verdict"], "only-old");
  EXPECT_EQ(rows[1]["verdict"], "only-new");
  EXPECT_EQ(study("compare a.json b.json --fail-above 5%").code, 4);
  EXPECT_THAT(study("report a.json b.json --format table").out, HasSubstr(first));
  EXPECT_EQ(study("--impl host --rounds 2 --matrix other/m.mtx --resume a.json").code, 2);
}

TEST_F(MatrixFile, ASolveThatDoesNotConvergeIsWhyNothingRan) {
  write("singular.mtx", matrix_text("2 2 1\n1 1 0\n"));
  EXPECT_EQ(study("--matrix singular.mtx --kernel cg --impl all --out run.json").code, 1);
  EXPECT_THAT(why_nothing_ran(parse_results(read("run.json"))),
              testing::AllOf(testing::StartsWith("no convergence"), Not(HasSubstr("GPU"))));
}

}  // namespace
}  // namespace study::test
