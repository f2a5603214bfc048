#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr int ladder_steps = 5000;
const Twins per_cell{"textbook", "mdrange-tiled"};

Document tables(const Rows& rows, const Notes& notes) {
  const auto is_plain = [](const Row& row) { return row.variant == per_cell[row.impl]; };
  const auto rung = [&](const Row& row) { return is_plain(row) ? "a launch a step" : row.variant; };
  const auto access = [&](const Row& row) {
    return model_name(row) + (is_plain(row) ? " coalesced" : " strided");
  };
  Rows ladder = select(rows, {.steps = ladder_steps});
  std::ranges::stable_partition(ladder, [](const Row* row) { return row->variant == "redundant"; });
  return {pivot(ladder, notes, "16x16, 5000 steps", rung, model_name),
          pivot(select(rows, {.steps = 1}), notes, "one step", size_name, access)};
}

std::string describe_ladder(const Findings& findings, Impl impl) {
  const auto rung = [&](const std::string& variant) -> const Row& {
    return findings.row({.impl = impl, .variant = variant, .steps = ladder_steps});
  };
  const Row& plain = rung(per_cell[impl]);
  return fmt::format(
      "a thread a cell takes {} a step. The redundant walk takes {} as long; a graph is {} as "
      "fast, and one fused kernel {}.",
      time_text(median_us(plain) / ladder_steps), ratio_text(time_ratio(rung("redundant"), plain)),
      ratio_text(time_ratio(plain, rung("graph"))), ratio_text(time_ratio(plain, rung("fused"))));
}

std::string describe_growth(const Findings& findings, Impl impl) {
  const Rows coalesced = findings.timed({.impl = impl, .variant = per_cell[impl], .steps = 1});
  const Rows strided = findings.timed({.impl = impl, .variant = "strided", .steps = 1});
  double peak = 0;
  for (const Row* row : coalesced) peak = std::max(peak, gbps(*row));
  const Row& full = *first_where(coalesced, [&](auto* row) { return gbps(*row) >= 0.9 * peak; });
  return fmt::format(
      "the grid fills the {} from {} (90% of the best rate, {} GB/s). Strided access takes {} as "
      "long as coalesced at {}, and {} at {}.",
      findings.context.backend == Backend::cuda ? "GPU" : "CPU", size_name(full), rounded(peak),
      ratio_text(time_ratio(*strided.front(), *coalesced.front())), size_name(*strided.front()),
      ratio_text(time_ratio(*strided.back(), *coalesced.back())), size_name(*strided.back()));
}

std::string warn_of_cpu_times(const Findings& findings) {
  if (findings.context.backend != Backend::host) return "";
  return "These are CPU times: they say nothing of a GPU's launches or coalescing.";
}

}  // namespace

Experiment small_grid_experiment() {
  const std::string ladder =
      "--kernel stencil --size 16x16 --steps 5000 --block 8x8 --cache warm --variant "
      "redundant,graph,fused,mdrange-tiled";
  const std::string growth = "--kernel stencil --block 32x8 --variant strided,mdrange-tiled";
  return {.name = "small-grid",
          .question = "Why is a tiny stencil slow, and when does a grid fill the GPU?",
          .gpu_parts = {ladder + ",textbook", growth + ",textbook --size 16..16384"},
          .host_parts = {ladder + " --impl kokkos", growth + " --impl kokkos --size 16..2048"},
          .tables = tables,
          .conclusion = {describe_ladder, describe_growth, warn_of_cpu_times}};
}

}  // namespace study
