#include "bench/analysis/suite/diagnoses.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"
#include "common/architecture.hpp"

namespace study {
namespace {

using Diagnoses = std::vector<Diagnosis>;

LaunchSetting setting_of(const Row& row, const Context& context) {
  constexpr double near_the_ceiling = 0.8;
  const auto capability = static_cast<int>(capability_in(context.device.architecture));
  return {context.device.multiprocessors, multiprocessor_of(capability).threads,
          context.kokkos_version, row.policy.find("MDRangePolicy") != std::string::npos,
          row.compute_bound || ceiling_share(row, context).value_or(0) >= near_the_ceiling};
}

void check_launches(Diagnoses& found, const Row& row, const Context& context) {
  const KernelLaunch* main = main_launch(row);
  if (main == nullptr) return;
  const LaunchSetting setting = setting_of(row, context);
  // Of a row's other kernels, only spills are worth a word.
  for (const KernelLaunch& launch : row.launched) {
    for (const Diagnosis& each : diagnose_launch(launch, setting)) {
      const bool is_new = std::ranges::count(found, each.symptom, &Diagnosis::symptom) == 0;
      if (is_new && (&launch == main || each.symptom == Symptom::spills)) found.push_back(each);
    }
  }
  const double each = median_us(row) / static_cast<double>(launch_count(row));
  if (const double empty = context.part_of(row).empty_launch_us; each <= 1.5 * empty)
    found.push_back(launch_bound(
        fmt::format("{} a launch, and an empty one takes {}", time_text(each), time_text(empty))));
}

void check_memory(Diagnoses& found, const Row& row, const Context& context) {
  const bool on_gpu = row.backend == Backend::cuda;
  const auto cache = static_cast<double>((on_gpu ? context.device : context.cpu).cache_bytes);
  if (fits_in_cache(row, context))
    found.push_back({Symptom::fits_in_cache,
                     fmt::format("{} fits in the {} {} cache", bytes_text(row.footprint_bytes),
                                 bytes_text(cache), on_gpu ? "L2" : "CPU"),
                     "use a larger --size to measure memory"});
  // A kernel that reads more than it writes rightly beats a copy by a few percent.
  if (const double share = ceiling_share(row, context).value_or(0); share > 1.08)
    found.push_back(
        {Symptom::above_ceiling,
         fmt::format("{} of the {} ceiling", percent_text(share), name_of(row.ceiling)),
         row.fuses_steps
             ? "fused steps skip memory, so compare times, not GB/s"
             : "not all counted bytes reached memory; use a larger --size and --cache cold"});
}

}  // namespace

bool is_noisy(const Row& row) { return row.samples.size() >= 4 && spread(row.samples) > 0.05; }

std::vector<Diagnosis> diagnose(const Row& row, const Context& context) {
  Diagnoses found;
  if (!row.timed()) return found;
  check_launches(found, row, context);
  check_memory(found, row, context);
  if (row.debug_build)
    found.push_back({Symptom::debug_build, "compiled with -G or without optimisation",
                     "time a Release build; -lineinfo serves a profiler"});
  if (const double clock = median_clock_mhz(row);
      !row.throttle_reasons.empty() && clock > 0 && clock < 0.95 * context.device.clock_mhz)
    found.push_back({Symptom::throttled,
                     fmt::format("it ran at {:.0f} of {} MHz ({})", clock, context.device.clock_mhz,
                                 listed(row.throttle_reasons)),
                     "check the GPU's power and cooling with nvidia-smi -q"});
  if (is_noisy(row))
    found.push_back({Symptom::noisy,
                     "the middle half of its samples spans " + percent_text(spread(row.samples)),
                     "stop other work on the machine, or add --rounds"});
  std::ranges::sort(found, {}, &Diagnosis::symptom);
  return found;
}

}  // namespace study
