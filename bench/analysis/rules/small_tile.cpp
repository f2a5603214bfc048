#include <array>
#include <numeric>

#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/rules/tiles.hpp"

namespace study {
namespace {

// With fewer, larger blocks would leave multiprocessors empty.
constexpr Index least_blocks_a_multiprocessor = 8;
// A GPU starts about one block in each clock cycle, so below this the starts set a kernel's time.
constexpr double most_cycles_a_block = 1.5;
constexpr Index wide_tile_points = 256;

// The order whose narrow default tile the block is, if it is one.
Order order_of_narrow_default(Block block) {
  if (block == Block{16, 2} || block == Block{16, 2, 2}) return Order::left;
  return block == Block{2, 16} || block == Block{2, 2, 16} ? Order::right : Order::unknown;
}

// Kokkos's own wide tile, cut down from its slowest index until the launch bounds allow it.
Extents wide_tile(int rank, Index most_points) {
  static const std::array<Extents, most_policy_rank> tiles{
      {{256}, {64, 4}, {32, 2, 4}, {16, 2, 2, 4}, {16, 2, 4, 2, 1}, {8, 4, 2, 2, 2, 1}}};
  Extents tile = tiles.at(rank - 1);
  Index points = wide_tile_points;
  for (auto side = tile.rbegin(); side != tile.rend(); ++side) {
    for (; points > most_points && *side > 1; points /= 2) *side /= 2;
  }
  return tile;
}

}  // namespace

Found small_tile(const Subject& subject) {
  const KernelLaunch& launch = subject.launch();
  const Policy& policy = subject.kernel.policy;
  const Index threads = launch.block.threads();
  const Order by_block = order_of_narrow_default(launch.block);
  if (policy.kind != PolicyKind::mdrange || is_mdrange_reduction(subject) ||
      launch.grid.threads() < least_blocks_a_multiprocessor * subject.gpu.multiprocessors ||
      (threads > warp_threads && by_block == Order::unknown))
    return {};

  const bool is_default = !subject.kokkos.has_wide_tiles && by_block != Order::unknown &&
                          (policy.order == Order::unknown || policy.order == by_block);
  const int rank = policy.rank > 0 ? policy.rank : std::max(2, launch.block.rank());
  const Index allowed = policy.max_threads > 0 ? policy.max_threads : wide_tile_points;
  const bool has_room = allowed >= 2 * threads;
  const Extents tile = wide_tile(rank, has_room ? allowed : wide_tile_points);
  Finding finding{.symptom = Symptom::small_tile,
                  .figures = {{"is_default", is_default}},
                  .remedy = with_tiles({tile}, is_default ? by_block : policy.order),
                  .bases = {SavingBasis::fewer_blocks}};
  if (!has_room) finding.remedy.mend = Mend::raise_launch_bounds;
  if (is_default && allowed >= wide_tile_points)
    finding.remedy.upgrade_to = first_version_with(&KokkosFacts::has_wide_tiles);

  const double blocks =
      static_cast<double>(launch.count) * static_cast<double>(launch.grid.threads());
  const Index points = std::reduce(tile.begin(), tile.end(), Index{1}, std::multiplies{});
  if (subject.shape.total_us * subject.gpu.clock_mhz <= most_cycles_a_block * blocks)
    finding.gain = static_cast<double>(points) / static_cast<double>(threads);
  return finding;
}

}  // namespace study
