#include "tests/support/rules.hpp"

namespace study::test {
namespace {

KernelPair pair_with(double kokkos_us) {
  const Kernel native = with_counters(
      at_the_ceiling(),
      {.dram_bytes = 2.7e9, .fetched_bytes = 1e9, .used_bytes = 1e9, .dram_busy = 0.9});
  Kernel kokkos = with_counters(
      at_the_ceiling(),
      {.dram_bytes = 5.4e9, .fetched_bytes = 4e9, .used_bytes = 1e9, .dram_busy = 0.9});
  kokkos.total_us = kokkos.shapes[0].total_us = kokkos_us;
  kokkos.shapes[0].launch.registers = 40;
  if (kokkos.counters) kokkos.counters->time_us = kokkos_us / 100;
  return analysis_of({program_of({native}, {}, ""), program_of({kokkos})}).derived.pairs.at(0);
}

TEST(PairGaps, SayWhatDiffersAndWhichOfItIsTheCause) {
  const KernelPair pair = pair_with(2e5);
  EXPECT_THAT(pair.differences,
              AllOf(HasSubstr("registers 0 -> 40"), HasSubstr("DRAM traffic 2.70 GB -> 5.40 GB"),
                    HasSubstr("use of fetched bytes 100% -> 25%")));
  EXPECT_THAT(pair.cause, HasSubstr("more traffic in Kokkos"));
}

TEST(PairGaps, SayNothingOfAPairWithoutOne) { EXPECT_EQ(pair_with(1.01e5).differences, ""); }

}  // namespace
}  // namespace study::test
