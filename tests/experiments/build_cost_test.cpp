#include "bench/analysis/suite/build_cost.hpp"

#include "bench/base/text.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

// CUDA takes 1 s and 0.1 s a kernel, and Kokkos 5 s and 0.5 s. Other builds take twice that.
Results made_up() {
  Results results{.complete = true,
                  .experiment = "build-cost",
                  .context = {.backend = Backend::host, .kokkos_space = "Cuda"}};
  for (const BuildKind build : {BuildKind::release, BuildKind::debug, BuildKind::checked}) {
    for (const int kernels : {3, 30}) {
      const double us = (build == BuildKind::release ? 1 : 2) * (1e6 + 1e5 * kernels);
      results.compilations.push_back(
          {Impl::native, build, kernels, {us, 9 * us, us}, 2e8, us, 1e6});
      results.compilations.push_back({Impl::kokkos, build, kernels, {5 * us}, 6e8, 3 * us, 4e6});
    }
  }
  draw_conclusion(results);
  return results;
}

TEST(BuildCost, SeparatesAFileFromItsKernels) {
  const Results results = made_up();
  EXPECT_THAT(build_cost(results.compilations, Impl::native, BuildKind::release),
              testing::Optional(testing::Field(&BuildCost::cpu_us, testing::FieldsAre(1e6, 1e5))));
  EXPECT_THAT(join(results.conclusion, " "),
              AllOf(HasSubstr("30 kernels takes 5.00x the CPU time"),
                    HasSubstr("5000 ms for a file and 500 ms for each kernel"),
                    HasSubstr("bounds checks has 2.00x the time")));
}

TEST(BuildCost, GivesNoTimeOfAKernelThatTheNoiseHides) {
  EXPECT_THAT(join(made_up().conclusion, " "),
              HasSubstr("CUDA 1000 ms for a file and too little to measure for each kernel"));
}

TEST(BuildCost, IsReadBackWhole) {
  const std::string text = render_json(made_up());
  EXPECT_EQ(render_json(parse_results(text)), text);
  EXPECT_THAT(render(parse_results(text), Format::csv),
              HasSubstr("kokkos,debug,30,40000000,600000000,"));
}

using BuildCostCommand = InFolder;

TEST_F(BuildCostCommand, MeasuresTheCompilerAndNotItself) {
  // Kokkos is a stand-in, and the compiler is given a tiny file in the place of the slow one.
  write("kokkos/KokkosConfig.cmake",
        "set(Kokkos_VERSION 5.9.9)\nadd_library(Kokkos::kokkos INTERFACE IMPORTED)\n");
  write("tiny.cpp", "char table[1000 * KERNELS] = {1};\nint main() {}\n");
  write("compiler", "#!/bin/bash\nexec c++ \"${@/%*\\/kokkos.cpp/$folder/tiny.cpp}\"\n");
  const Finished run = shell(
      R"(chmod +x compiler; CXX=$PWD/compiler Kokkos_ROOT=$PWD/kokkos "$study" experiment build-cost --rounds 1 --out cost.json)");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, AllOf(HasSubstr("Kokkos 5.9.9"), HasSubstr("cannot be set against")));
  const Results results = read_results(folder / "cost.json");
  const BuildCost cost =
      build_cost(results.compilations, Impl::kokkos, BuildKind::release).value_or(BuildCost{});
  ASSERT_NEAR(cost.object_bytes.of_a_kernel, 1000, 1);
  EXPECT_LT(cost.largest->peak_bytes, 1e8);
  EXPECT_THAT(study("report cost.json --out -").out,
              HasSubstr("What does Kokkos cost to compile?"));
}

TEST_F(BuildCostCommand, NamesWhatItCannotUse) {
  EXPECT_THAT(study("experiment build-cost --counters"),
              testing::FieldsAre(2, "", HasSubstr("takes no --counters")));
  EXPECT_THAT(shell(R"(Kokkos_ROOT=$PWD "$study" experiment build-cost)"),
              testing::FieldsAre(1, "", HasSubstr("KokkosConfig.cmake")));
}

}  // namespace
}  // namespace study::test
