#include "bench/analysis/causes/causes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/analysis/causes/kernel_causes.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Differences = std::vector<Difference>;

Differences of_launches(const Kernel& from, const Kernel& to) {
  const KernelLaunch& a = main_shape(from)->launch;
  const KernelLaunch& b = main_shape(to)->launch;
  const auto bytes = [](Index count) { return bytes_text(static_cast<double>(count)); };
  const auto shape = [](Block block) { return block_text(without_unit_sides(block)); };
  return {{"block", shape(a.block), shape(b.block)},
          {"grid", shape(a.grid), shape(b.grid)},
          {"registers", std::to_string(a.registers), std::to_string(b.registers)},
          {"shared memory", bytes(a.shared_bytes), bytes(b.shared_bytes)},
          {"local memory", bytes(a.local_bytes), bytes(b.local_bytes)},
          {"occupancy", percent_text(a.occupancy), percent_text(b.occupancy)},
          {"launches", std::to_string(from.launches), std::to_string(to.launches)}};
}

// Counters are never quite equal, so only a clear change is one.
Differences of_counters(const Counters& a, const Counters& b) {
  Differences found;
  const auto add_amount = [&](const char* what, double from, double to, auto text) {
    if (std::abs(from - to) > 0.02 * std::max(from, to))
      found.push_back({what, text(from), text(to)});
  };
  const auto add_share = [&](const char* what, double from, double to) {
    if (std::abs(from - to) > 0.03) found.push_back({what, percent_text(from), percent_text(to)});
  };
  add_amount("instructions", a.instructions, b.instructions, amount_text);
  add_amount("DRAM traffic", a.dram_bytes, b.dram_bytes, bytes_text);
  if (a.sector_use() && b.sector_use())
    add_share("use of fetched bytes", a.sector_use().value_or(0), b.sector_use().value_or(0));
  add_share("L1 hits", a.l1_hit_rate, b.l1_hit_rate);
  add_share("L2 hits", a.l2_hit_rate, b.l2_hit_rate);
  add_share("achieved occupancy", a.achieved_occupancy, b.achieved_occupancy);
  return found;
}

// A traced kernel can take a little longer than it does in a sample.
double idle_us(const Row& row) {
  return std::max(0.0, median_us(row) - kernel_us(row).value_or(0) - row.transfer_us);
}

// One kernel each, of one algorithm and shape.
bool threads_do_the_same(const Row& one, const Row& other) {
  const auto is_twin = [](const Row& kokkos, const Row& native) {
    return native.impl == Impl::native && kokkos.twin == native.variant;
  };
  const auto has_functor = [](const Row& row) {
    return row.impl == Impl::kokkos || row.impl == Impl::control;
  };
  if (one.launched.size() != 1 || other.launched.size() != 1 ||
      one.launched[0].grid != other.launched[0].grid)
    return false;
  if (has_functor(one) && has_functor(other))
    return one.variant == other.variant && one.launched[0].block == other.launched[0].block;
  return (is_twin(one, other) || is_twin(other, one)) &&
         launched_block(one) == launched_block(other);
}

MaybeCause lower_clock(const Row& slow, const Row& fast, const Gap& gap) {
  constexpr double least_factor = 1.02;  // the default margin
  const double low = median_clock_mhz(slow);
  const double high = median_clock_mhz(fast);
  if (low <= 0 || high < least_factor * low || !gap.is_half_explained_by_factor(high / low))
    return {};
  return because(Cause::clock, "{:.0f} MHz against {:.0f}", low, high);
}

MaybeCause more_launches(const Row& slow, const Row& fast, const Gap& gap, double empty_launch_us) {
  constexpr double least_factor = 1.2;  // one more in a handful is lost in their own times
  // The GPU starts a copy or a fill as it does a kernel.
  const auto many = static_cast<double>(launch_count(slow) + slow.transfers);
  const auto few = static_cast<double>(launch_count(fast) + fast.transfers);
  if (few == 0 || many < least_factor * few) return {};
  const double each_us = std::max(kernel_us(slow) ? idle_us(slow) / many : 0, empty_launch_us);
  if (!gap.is_half_explained_by_us((many - few) * each_us)) return {};
  const bool has_transfers = slow.transfers + fast.transfers > 0;
  return because(Cause::launches, "{:.0f} {} against {:.0f}, at about {} each", many,
                 has_transfers ? "kernels, copies and fills" : "kernels", few, time_text(each_us));
}

MaybeCause waits_for_host(const Row& slow, const Row& fast, const Gap& gap) {
  // The timer and the trace can disagree by so much.
  constexpr double least_us = 5;
  constexpr double least_share = 0.07;
  if (!kernel_us(slow) || !kernel_us(fast)) return {};
  const double extra_us = idle_us(slow) - idle_us(fast);
  if (extra_us < std::max(least_us, least_share * kernel_us(slow).value_or(0)) ||
      !gap.is_half_explained_by_us(extra_us))
    return {};
  return because(Cause::host, "the GPU is idle for {} against {}", time_text(idle_us(slow)),
                 time_text(idle_us(fast)));
}

}  // namespace

Block without_unit_sides(Block block) {
  std::array sides{block.x, block.y, block.z};
  std::ranges::stable_partition(sides, [](int side) { return side != 1; });
  return {sides[0], sides[1], sides[2]};
}

Differences differences_between(const Row& from, const Row& to) {
  return differences_between(kernel_of(from), kernel_of(to));
}

Differences differences_between(const Kernel& from, const Kernel& to) {
  Differences found;
  if (!from.shapes.empty() && !to.shapes.empty()) found = of_launches(from, to);
  if (from.counters && to.counters) append(found, of_counters(*from.counters, *to.counters));
  std::erase_if(found, [](const Difference& each) { return each.from == each.to; });
  return found;
}

std::string differences_text(const Differences& differences) {
  Names parts;
  for (const auto& [what, from, to] : differences)
    parts.push_back(fmt::format("{} {} -> {}", what, from, to));
  return join(parts, ", ");
}

std::string amount_text(double amount) {
  if (amount >= 1e9) return rounded(amount / 1e9) + " G";
  return amount >= 1e6 ? rounded(amount / 1e6) + " M" : fixed(amount, 0);
}

Causes causes_between(const Row& one, const Row& other, const Context& context) {
  if (one.backend != Backend::cuda || other.backend != Backend::cuda) return {};
  const bool is_slower = median_us(one) > median_us(other);
  const Row& slow = is_slower ? one : other;
  const Row& fast = is_slower ? other : one;
  const Gap gap{kernel_of(slow),
                kernel_of(fast),
                gpu_of(context),
                facts_of(context.kokkos_version),
                slow.compute_bound,
                slow.block.automatic(),
                threads_do_the_same(slow, fast)};
  // Each of these would also distort what the later rules read.
  for (const MaybeCause& found :
       {lower_clock(slow, fast, gap),
        more_launches(slow, fast, gap, context.part_of(slow).empty_launch_us),
        waits_for_host(slow, fast, gap)}) {
    if (found) return {*found};
  }
  return causes_within_kernels(gap);
}

std::string causes_text(const Causes& causes, const std::string& slower) {
  Names parts;
  for (const auto& [cause, evidence] : causes)
    parts.push_back(
        fmt::format("{}{}: {}", name_of(cause), parts.empty() ? " in " + slower : "", evidence));
  return join(parts, "; also ");
}

}  // namespace study
