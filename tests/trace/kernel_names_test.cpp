#include "bench/trace/kernel_names.hpp"

#include <gmock/gmock.h>

#include <random>

namespace study::test {
namespace {

TEST(KernelName, IsTheUsersLabelOrElseWhatTheSourceCallsIt) {
  EXPECT_EQ(readable_name("calc_dt", "_Z4axpyIdEvPT_"), "calc_dt");
  EXPECT_EQ(readable_name("3 body forces", ""), "3 body forces");
  EXPECT_EQ(readable_name("", "_Z4axpyIdEvPT_"), "axpy<double>");
  EXPECT_EQ(readable_name("", "_ZN12_GLOBAL__N_17diffuseEPKdPdi"), "diffuse");
  EXPECT_EQ(readable_name("", "plain_c_kernel"), "plain_c_kernel");
  EXPECT_EQ(readable_name("", "_Z6launchIZ6advectiEUliE0_EvT_"), "advect lambda 2");
  EXPECT_EQ(readable_name("Z6advectiEUliE_", ""), "advect lambda 1");
  EXPECT_EQ(readable_name("N4mine4FluxE", ""), "mine::Flux");
  EXPECT_EQ(readable_name("", ""), "(unnamed)");
}

TEST(KernelName, OfALambdaThatNvccWrapsIsItsFunctionAndNumber) {
  const auto name_of_tag = [](const std::string& tag) {
    return readable_name("__nv_hdl_wrapper_t<false, false, false, __nv_dl_tag<" + tag +
                             ">, void(int, int), Kokkos::View<double*>, int>",
                         "");
  };
  EXPECT_EQ(name_of_tag("void (*)(int, Fields&), advect, 2"), "advect lambda 2");
  EXPECT_EQ(name_of_tag("void (*)(View<int, 2>), &mine::advect, 12"), "advect lambda 12");
  EXPECT_EQ(name_of_tag("void (*)(int, int), &(advect(int, int)), 3u"), "advect lambda 3");
  EXPECT_EQ(name_of_tag("void (Grid::*)(), &Grid::fill<float>, 1"), "fill<float> lambda 1");
}

TEST(KernelName, OfAKokkosKernelIsItsPatternAndFunctor) {
  EXPECT_EQ(name_of_symbol("_Z6launchIN6Kokkos4Impl11ParallelForIN4mine4FluxEiEEEvT_"),
            "parallel_for Flux");
  EXPECT_EQ(name_of_symbol("_Z5plainIN5study6detail11RangeThreadIN4mine4FluxEviEEEvT_"),
            "plain Flux");
  EXPECT_EQ(name_of_symbol("_Z4axpyIdEvPT_"), "axpy<double>");
}

TEST(KernelName, IsShortAndNeverEmptyForAnyText) {
  const Names pieces{"(",
                     ")",
                     "<",
                     ">",
                     "::",
                     "::{lambda",
                     ")#",
                     "}",
                     ", &",
                     ",",
                     "__nv_dl_tag<",
                     "_Z",
                     "N3",
                     " const",
                     "/",
                     "::operator()",
                     std::string(90, 'x')};
  std::mt19937 random(13);
  const auto text = [&] {
    std::string made;
    for (auto count = random() % 8; count > 0; --count) made += pieces[random() % pieces.size()];
    return made;
  };
  for (int i = 0; i < 5000; ++i) {
    const std::string label = text();
    EXPECT_THAT(readable_name(label, text()).size(),
                testing::AllOf(testing::Gt(0U), testing::Le(203U)));
  }
}

TEST(KernelName, IsNumberedAlikeInEveryProcessWhereTwoKernelsShareOne) {
  std::vector<ProcessPart> parts(2);
  parts[0].process.work.kernels = {{.name = "update", .symbol = "first"},
                                   {.name = "update", .symbol = "second"}};
  parts[1].process.work.kernels = {{.name = "update", .symbol = "second"}};
  name_kernels(parts);
  EXPECT_EQ(parts[0].process.work.kernels[0].name, "update");
  EXPECT_EQ(parts[0].process.work.kernels[1].name, "update #2");
  EXPECT_EQ(parts[1].process.work.kernels[0].name, "update #2");
}

TEST(KernelName, LeavesTheSymbolAndTellsWhoseKernelItIs) {
  const std::string loop = "cuda_parallel_launch_ParallelFor11RangePolicy";
  std::vector<ProcessPart> parts(1);
  auto& kernels = parts[0].process.work.kernels;
  kernels = {{.name = "update", .symbol = loop},
             {.name = "Kokkos::Sort::BinCount", .symbol = loop},
             {.symbol = "_ZN3cub4sortEv"}};
  name_kernels(parts);
  EXPECT_EQ(std::tie(kernels[0].symbol, kernels[0].policy.kind, kernels[0].author),
            std::tuple(loop, PolicyKind::range, Author::user));
  EXPECT_EQ(kernels[1].author, Author::library);
  EXPECT_EQ(kernels[2].author, Author::library);
}

}  // namespace
}  // namespace study::test
