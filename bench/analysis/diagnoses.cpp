#include "bench/analysis/diagnoses.hpp"

#include <algorithm>
#include <optional>

#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

using Finding = std::optional<Diagnosis>;

constexpr Index warp_threads = 32;

Finding few_blocks(const Row& row, const Context& context) {
  const KernelLaunch* launch = main_launch(row);
  if (launch == nullptr || launch->grid.threads() >= context.device.multiprocessors) return {};
  return Diagnosis{
      Symptom::few_blocks,
      fmt::format("{} for {} multiprocessors", counted(launch->grid.threads(), "block"),
                  context.device.multiprocessors),
      "give a launch more work, or use smaller blocks"};
}

Finding partial_warp(const Row& row, const Context& /*context*/) {
  const KernelLaunch* launch = main_launch(row);
  if (launch == nullptr || launch->block.threads() % warp_threads == 0) return {};
  const Index threads = launch->block.threads();
  const Index lanes = round_up(threads, warp_threads);
  return Diagnosis{
      Symptom::partial_warp,
      fmt::format("a block of {} leaves {} of {} lanes idle", threads, lanes - threads, lanes),
      "use a multiple of 32 threads"};
}

Finding launch_bound(const Row& row, const Context& context) {
  const Index launches = launch_count(row);
  if (launches == 0) return {};
  const double each = median_us(row) / static_cast<double>(launches);
  const double empty = context.part_of(row).empty_launch_us;
  if (each > 1.5 * empty) return {};
  return Diagnosis{
      Symptom::launch_bound,
      fmt::format("{} a launch, and an empty one takes {}", time_text(each), time_text(empty)),
      "fuse launches, or give each more work"};
}

Finding in_cache(const Row& row, const Context& context) {
  if (!fits_in_cache(row, context)) return {};
  const bool on_gpu = row.backend == Backend::cuda;
  const auto cache = static_cast<double>((on_gpu ? context.device : context.cpu).cache_bytes);
  return Diagnosis{Symptom::fits_in_cache,
                   fmt::format("{} fits in the {}{}", bytes_text(row.footprint_bytes),
                               bytes_text(cache), on_gpu ? " L2 cache" : " CPU cache"),
                   "use a larger --size to measure memory"};
}

Finding above_ceiling(const Row& row, const Context& context) {
  // A kernel that reads more than it writes rightly beats a copy by a few percent.
  const auto share = ceiling_share(row, context);
  if (!share || *share <= 1.08) return {};
  const std::string evidence =
      fmt::format("{} of the {} ceiling", percent_text(*share), name_of(row.ceiling));
  if (row.fuses_steps)
    return Diagnosis{Symptom::above_ceiling, evidence,
                     "fused steps skip memory, so compare times, not GB/s"};
  return Diagnosis{Symptom::above_ceiling, evidence,
                   "not all counted bytes reached memory; use a larger --size and --cache cold"};
}

Finding spilling(const Row& row, const Context& /*context*/) {
  for (const auto& launch : row.launched) {
    if (!spills(launch)) continue;
    return Diagnosis{
        Symptom::spills,
        fmt::format("{} B of local memory a thread, at {} registers", launch.local_bytes,
                    launch.registers),
        "keep fewer values live, index arrays by constants, or relax the launch bounds"};
  }
  return {};
}

Finding debug_build(const Row& row, const Context& /*context*/) {
  if (!row.debug_build) return {};
  return Diagnosis{Symptom::debug_build, "compiled with -G or without optimisation",
                   "time a Release build; -lineinfo serves a profiler"};
}

Finding noisy(const Row& row, const Context& /*context*/) {
  if (!is_noisy(row)) return {};
  return Diagnosis{
      Symptom::noisy,
      fmt::format("the middle half of its samples spans {}", percent_text(spread(row.samples))),
      "stop other work on the machine, or add --rounds"};
}

}  // namespace

bool is_noisy(const Row& row) { return row.samples.size() >= 4 && spread(row.samples) > 0.05; }

std::vector<Diagnosis> diagnose(const Row& row, const Context& context) {
  std::vector<Diagnosis> found;
  if (!row.timed()) return found;
  for (const auto check : {few_blocks, partial_warp, launch_bound, in_cache, above_ceiling,
                           spilling, debug_build, noisy}) {
    if (auto finding = check(row, context)) found.push_back(std::move(*finding));
  }
  return found;
}

}  // namespace study
