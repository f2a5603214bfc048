#include "bench/results/kernel.hpp"

#include <gmock/gmock.h>

#include <random>

#include "bench/results/suite/rates.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

// The start and the end of a symbol of nvcc's, around its functor and its policy.
std::string symbol_of(const std::string& driver) {
  return "_ZN6Kokkos4Impl33cuda_parallel_launch_local_memoryINS0_" + driver + "NS_4CudaEEEEEvT_";
}

const std::string bounded_right_loop = symbol_of(
    "11ParallelForI4FluxNS_13MDRangePolicyIJNS_4RankILj3ELNS_7IterateE1ELS6_2EEENS_"
    "12LaunchBoundsILj128ELj4EEEEEE");

TEST(Policy, IsReadFromAKernelsSymbol) {
  EXPECT_EQ(policy_in_symbol(bounded_right_loop),
            (Policy{Pattern::parallel_for, PolicyKind::mdrange, 3, Order::right, 128, 4}));
  EXPECT_EQ(
      policy_in_symbol(symbol_of(
          "14ParallelReduceI3SumNS_13MDRangePolicyIJNS_4RankILj2ELNS_7IterateE0ELS6_0EEEEEE")),
      (Policy{Pattern::parallel_reduce, PolicyKind::mdrange, 2, Order::left}));
  EXPECT_EQ(policy_in_symbol("_Z4axpyI11RangePolicyEvT_"), Policy{});
}

TEST(Policy, IsNotOneThatTheFunctorsTypeNames) {
  EXPECT_EQ(policy_in_symbol(symbol_of("11ParallelForI4FluxINS_13MDRangePolicyIJNS_4RankILj2ELNS_"
                                       "7IterateE0ELS6_0EEEEEEENS_10TeamPolicyIJEEE")),
            (Policy{Pattern::parallel_for, PolicyKind::team}));
}

TEST(Policy, IsReadFromALineOfCode) {
  EXPECT_EQ(
      policy_in_code("Kokkos::MDRangePolicy<Kokkos::Rank<3, Kokkos::Iterate::Right, "
                     "Kokkos::Iterate::Right>, Kokkos::LaunchBounds<512, 1>>(space, begin, end)"),
      (Policy{Pattern::none, PolicyKind::mdrange, 3, Order::right, 512, 1}));
  EXPECT_EQ(policy_in_code("Kokkos::RangePolicy<>(space, 0, n)").kind, PolicyKind::range);
}

TEST(Policy, StaysInRangeForAnyPieceOfASymbol) {
  std::mt19937 random(24);
  for (int i = 0; i < 5000; ++i) {
    std::string symbol = bounded_right_loop;
    symbol.erase(random() % symbol.size(), random() % 30);
    symbol.insert(random() % symbol.size(), std::to_string(static_cast<int>(random())));
    const Policy policy = policy_in_symbol(symbol.substr(0, 60 + random() % 120));
    EXPECT_THAT(policy.rank, testing::AllOf(testing::Ge(0), testing::Le(most_policy_rank)));
    EXPECT_GE(std::min(policy.max_threads, policy.min_blocks), 0);
  }
}

TEST(KernelOfARow, HasThePolicyThatWasLaunchedOrElseTheOneDeclared) {
  Row row = timed_row(Impl::kokkos, "mdrange", {}, 700);
  row.policy = "Kokkos::MDRangePolicy<Kokkos::Rank<2>>(space, begin, end)";
  EXPECT_EQ(kernel_of(row).policy.rank, 2);
  row.symbol = bounded_right_loop;
  const Kernel kernel = kernel_of(row);
  EXPECT_EQ(kernel.policy.order, Order::right);
  EXPECT_EQ(kernel.total_us, 700);
  EXPECT_EQ(main_shape(kernel)->launch.block, Block{256});
}

}  // namespace
}  // namespace study::test
