#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr double notable = 1.2;
constexpr Block puzzling_block{32, 32};

Document tables(const Rows& rows, const Notes& notes) {
  const auto memory = [](const Row& row) { return name_of(row.of.memory); };
  const auto column = [](const Row& row) {
    return fmt::format("{} {}", model_name(row), name_of(row.of.timer));
  };
  std::vector<Row> later;
  for (const Row* row : rows) {
    if (!row->later_samples.empty()) later.emplace_back(*row).samples = row->later_samples;
  }
  const Rows later_rows = mapped(later, [](const Row& row) { return &row; });
  return {pivot(rows, notes, "first launch", memory, column),
          pivot(later_rows, notes, "next launch", memory, column)};
}

const Row& by_events(const Findings& findings, Impl impl, Memory memory) {
  return findings.row({.impl = impl, .memory = memory, .timer = Timer::events});
}

std::string compare_states(const Findings& findings, Impl impl) {
  const Row& filled = by_events(findings, impl, Memory::managed_host);
  const Row& device = by_events(findings, impl, Memory::device);
  return fmt::format(
      "the first launch on host-filled managed memory takes {}: {} the time on untouched pages, "
      "and {} that on device memory.",
      time_text(median_us(filled)),
      ratio_text(time_ratio(filled, by_events(findings, impl, Memory::managed_untouched))),
      ratio_text(time_ratio(filled, device)));
}

std::string find_cause(const Findings& findings, Impl impl) {
  const Row& filled = by_events(findings, impl, Memory::managed_host);
  const Row& device = by_events(findings, impl, Memory::device);
  if (time_ratio(filled, device) < notable)
    return "filling the inputs on the host costs the kernel nothing notable here.";
  const double later = median(filled.later_samples) / median_us(device);
  const double prefetched =
      time_ratio(by_events(findings, impl, Memory::managed_prefetched), device);
  const std::string reading =
      later >= notable
          ? "The cost does not all go away after one launch, so the first touch alone does not "
            "explain it."
          : fmt::format(
                "So the time goes into moving pages on first touch, not into the kernel; a "
                "prefetch {}.",
                prefetched < notable ? "takes it out of the launch" : "does not remove all of it");
  return fmt::format(
      "the next launch takes {} the device-memory time, and a first launch after a prefetch {}. {}",
      ratio_text(later), ratio_text(prefetched), reading);
}

std::string compare_timers(const Findings& findings) {
  double factor = 1;
  for (const Impl impl : {Impl::native, Impl::kokkos}) {
    const Row& wall = findings.row({impl, {}, Memory::managed_host, Timer::wall});
    const double ratio = time_ratio(wall, by_events(findings, impl, Memory::managed_host));
    factor = std::max({factor, ratio, 1 / ratio});
  }
  return fmt::format(
      "On host-filled pages a synchronised host clock and events differ by up to {}, so {}.",
      ratio_text(factor),
      factor < notable ? "the timer is not the cause" : "the choice of timer matters here too");
}

std::string name_other_block(const Findings& findings) {
  const Block used = by_events(findings, Impl::kokkos, Memory::device).block;
  if (used == puzzling_block) return "";
  return fmt::format(
      "This Kokkos cannot launch a tile of {}, so both sides use {}, the nearest that works.",
      block_text(puzzling_block), block_text(used));
}

}  // namespace

Experiment first_touch_experiment() {
  return {.name = "first-touch",
          .question = "Why is a kernel slower once the host has filled its managed inputs?",
          .gpu_parts = {"--kernel matmul --size 100000x100x2 --variant textbook,mdrange-tiled "
                        "--memory managed,device --timer events,wall --block " +
                        block_text(puzzling_block)},
          .needs_gpu_for = "pages that move between the host and a GPU",
          .fits_tiles = true,
          .tables = tables,
          .conclusion = {name_other_block, compare_states, find_cause, compare_timers}};
}

}  // namespace study
