#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/rules/tiles.hpp"

namespace study {
namespace {

// A reduction keeps a value in shared memory for each thread, and two more.
constexpr Index spare_values = 2;

Extents largest_tile_of(int rank) {
  Extents tile = rank == 1 ? Extents{512} : rank == 2 ? Extents{64, 8} : Extents{32, 4, 4};
  tile.resize(rank, 1);
  return tile;
}

Remedy remedy_for(const Subject& subject) {
  const KernelLaunch& launch = subject.launch();
  const Policy& policy = subject.kernel.policy;
  const Index value_bytes = launch.shared_bytes / (launch.block.threads() + spare_values);
  if (policy.max_threads > 0 && policy.max_threads < largest_tile)
    return {Mend::flatten_for_launch_bounds};
  if ((largest_tile + spare_values) * value_bytes > subject.kokkos.most_shared_bytes)
    return {Mend::flatten_for_large_value};
  if (launch.registers * largest_tile > registers_per_multiprocessor)
    return {Mend::flatten_for_registers};
  if (policy.rank > 0) return with_tiles({largest_tile_of(policy.rank)}, policy.order);
  return with_tiles({largest_tile_of(2), largest_tile_of(3)}, policy.order);
}

}  // namespace

Index working_threads(const KernelLaunch& launch, const KokkosFacts& kokkos) {
  return kokkos.has_wide_tiles ? launch.block.threads() : warp_threads;
}

Found narrow_reduction(const Subject& subject) {
  const KernelLaunch& launch = subject.launch();
  const Index threads = launch.block.threads();
  if (!is_mdrange_reduction(subject) || threads >= largest_tile || subject.is_near_a_limit())
    return {};
  const Index working = working_threads(launch, subject.kokkos);
  const bool fills_half_the_gpu = 2 * launch.threads() > subject.gpu.threads();
  if (fills_half_the_gpu && working == threads) return {};
  const double usable = std::min(subject.gpu.threads(), 1.0 * largest_tile * largest_tile);
  Finding finding{.symptom = Symptom::narrow_reduction,
                  .figures = {{"multiprocessors", subject.gpu.multiprocessors}},
                  .remedy = remedy_for(subject),
                  .gain = std::max(1.0, usable / static_cast<double>(threads * working)),
                  .bases = {SavingBasis::more_working_threads}};
  if (working < threads)
    finding.remedy.upgrade_to = first_version_with(&KokkosFacts::has_wide_tiles);
  return finding;
}

}  // namespace study
