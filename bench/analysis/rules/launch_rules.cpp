#include "bench/analysis/rules/launch_rules.hpp"

#include <cstdlib>
#include <optional>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Found = std::optional<Diagnosis>;
using Launch = const KernelLaunch&;
using Setting = const LaunchSetting&;

constexpr Index warp_threads = 32;
constexpr Index largest_tile = 512;
constexpr Index registers_per_multiprocessor = 65536;

// Kokkos launches as many blocks as one block has threads.
bool is_mdrange_reduction(Launch launch, Setting setting) {
  return setting.is_mdrange && launch.block.x == 1 && launch.block.z == 1 &&
         launch.grid.threads() == launch.block.y && launch.block.y >= warp_threads;
}

Found narrow_reduction(Launch launch, Setting setting) {
  const Index threads = launch.block.threads();
  const bool fills_the_gpu =
      threads * threads * 2 > Index{setting.multiprocessors} * setting.resident_threads;
  if (!is_mdrange_reduction(launch, setting) || threads >= largest_tile ||
      setting.needs_no_more_threads)
    return std::nullopt;
  const bool idles_threads = working_threads(launch, setting.kokkos_version) < threads * threads;
  if (fills_the_gpu && !idles_threads) return std::nullopt;
  const bool has_room = launch.registers * largest_tile <= registers_per_multiprocessor;
  return Diagnosis{
      Symptom::narrow_reduction,
      fmt::format(
          "an MDRange reduction runs as only {0} blocks of {0} threads on {1} multiprocessors{2}",
          threads, setting.multiprocessors,
          idles_threads ? ", and with the default tile only 32 or 64 threads of a block work" : ""),
      fmt::format(
          "{}{}",
          has_room
              ? "give its MDRangePolicy a tile of 512 points, such as {64, 8} or {32, 4, 4}"
              : "reduce over a flat RangePolicy, as it has too many registers for a larger tile",
          idles_threads ? "; an upgrade to Kokkos 5.2 recovers most of it"
                        : "; no upgrade up to Kokkos 5.2 mends it")};
}

Found small_tile(Launch launch, Setting setting) {
  const Block tile = launch.block;
  const bool has_default_shape = tile == Block{16, 2} || tile == Block{2, 16} ||
                                 tile == Block{16, 2, 2} || tile == Block{2, 2, 16};
  // With fewer blocks than these, larger ones would leave multiprocessors empty.
  const bool has_many_blocks = launch.grid.threads() >= 8 * Index{setting.multiprocessors};
  if (!setting.is_mdrange || is_mdrange_reduction(launch, setting) || !has_many_blocks ||
      (tile.threads() > warp_threads && !has_default_shape))
    return std::nullopt;
  const bool is_default = has_default_shape && is_kokkos_before(setting.kokkos_version, 5, 2);
  const char* better = tile.rank() == 3 ? "{32, 2, 4}" : "{64, 4}";
  return Diagnosis{
      Symptom::small_tile,
      fmt::format("{} tile of {} makes {} blocks of only {} threads",
                  is_default ? "MDRangePolicy's default" : "a", block_text(tile),
                  launch.grid.threads(), tile.threads()),
      fmt::format("give MDRangePolicy a tile that is long in the fastest index, such as {}{}",
                  better,
                  is_default ? ", or upgrade to Kokkos 5.2, where that is the default" : "")};
}

Found few_blocks(Launch launch, Setting setting) {
  constexpr auto remedy = "give a launch more work, or use smaller blocks";
  const Index blocks = launch.grid.threads();
  if (blocks < setting.multiprocessors)
    return Diagnosis{
        Symptom::few_blocks,
        fmt::format("{} for {} multiprocessors", counted(blocks, "block"), setting.multiprocessors),
        remedy};
  const double threads = static_cast<double>(blocks) * static_cast<double>(launch.block.threads());
  const double share = threads / (1.0 * setting.multiprocessors * setting.resident_threads);
  if (!(share < 1.0 / 8) || setting.needs_no_more_threads) return std::nullopt;
  return Diagnosis{Symptom::few_blocks,
                   fmt::format("{} blocks of {} are {} of the threads that the GPU holds", blocks,
                               launch.block.threads(), percent_text(share)),
                   "spread the work over more threads"};
}

Found partial_warp(Launch launch, Setting /*setting*/) {
  const Index threads = launch.block.threads();
  const Index lanes = round_up(threads, warp_threads);
  if (lanes == threads) return std::nullopt;
  return Diagnosis{
      Symptom::partial_warp,
      fmt::format("a block of {} leaves {} of {} lanes idle", threads, lanes - threads, lanes),
      "use a multiple of 32 threads"};
}

Found local_memory(Launch launch, Setting /*setting*/) {
  if (!spills(launch)) return std::nullopt;
  return Diagnosis{Symptom::spills,
                   fmt::format("{} B of local memory a thread, at {} registers", launch.local_bytes,
                               launch.registers),
                   "keep fewer values live, index arrays by constants, or relax the launch bounds"};
}

Found register_limited(Launch launch, Setting setting) {
  // A kernel with this much shared memory trades occupancy for reuse on purpose.
  constexpr Index tiled_shared_bytes = 16 << 10;
  const bool is_short_of_registers =
      Index{launch.registers} * setting.resident_threads > 3 * registers_per_multiprocessor;
  if (!is_short_of_registers || launch.occupancy <= 0 || setting.needs_no_more_threads ||
      launch.shared_bytes >= tiled_shared_bytes)
    return std::nullopt;
  return Diagnosis{Symptom::register_limited,
                   fmt::format("{} registers a thread hold its occupancy to {}", launch.registers,
                               percent_text(launch.occupancy)),
                   "split the kernel, or cap its registers with launch bounds and keep that only "
                   "if it is faster"};
}

}  // namespace

std::vector<Diagnosis> diagnose_launch(Launch launch, Setting setting) {
  std::vector<Diagnosis> all;
  for (const auto rule :
       {narrow_reduction, small_tile, few_blocks, partial_warp, local_memory, register_limited}) {
    if (Found found = rule(launch, setting)) all.push_back(std::move(*found));
  }
  return all;
}

Diagnosis launch_bound(std::string evidence) {
  return {Symptom::launch_bound, std::move(evidence), "fuse launches, or give each more work"};
}

std::vector<long> version_numbers(const std::string& version) {
  return mapped(split(version, "."),
                [](const std::string& part) { return std::strtol(part.c_str(), nullptr, 10); });
}

bool is_kokkos_before(const std::string& version, int major, int minor) {
  const auto numbers = version_numbers(version);
  return numbers.size() >= 2 && numbers[0] > 0 && numbers < std::vector<long>{major, minor};
}

Index working_threads(Launch launch, const std::string& kokkos_version) {
  const Index threads = launch.block.threads();
  return launch.grid.threads() * (is_kokkos_before(kokkos_version, 5, 1) ? warp_threads : threads);
}

}  // namespace study
