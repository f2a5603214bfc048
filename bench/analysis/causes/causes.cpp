#include "bench/analysis/causes/causes.hpp"

#include <algorithm>

#include "bench/analysis/causes/kernel_causes.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using MaybeCause = std::optional<FoundCause>;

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
  return FoundCause{Cause::clock, fmt::format("{:.0f} MHz against {:.0f}", low, high)};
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
  return FoundCause{Cause::launches,
                    fmt::format("{:.0f} {} against {:.0f}, at about {} each", many,
                                has_transfers ? "kernels, copies and fills" : "kernels", few,
                                time_text(each_us))};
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
  return FoundCause{Cause::host, fmt::format("the GPU is idle for {} against {}",
                                             time_text(idle_us(slow)), time_text(idle_us(fast)))};
}

}  // namespace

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
