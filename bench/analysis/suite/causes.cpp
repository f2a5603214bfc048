#include "bench/analysis/suite/causes.hpp"

#include <algorithm>

#include "bench/analysis/suite/kernel_causes.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Found = std::optional<FoundCause>;

Found lower_clock(const Gap& gap) {
  const double slow = median_clock_mhz(gap.slow);
  const double fast = median_clock_mhz(gap.fast);
  if (slow <= 0 || fast < 1.02 * slow || !gap.is_half_explained_by_factor(fast / slow)) return {};
  return FoundCause{Cause::clock, fmt::format("{:.0f} MHz against {:.0f}", slow, fast)};
}

// A traced kernel can take a little longer than it does in a sample.
double idle_us(const Row& row) {
  return std::max(0.0, median_us(row) - kernel_us(row).value_or(0) - row.transfer_us);
}

// The GPU starts a copy or a fill as it does a kernel.
Index operations(const Row& row) { return launch_count(row) + row.transfers; }

Found more_launches(const Gap& gap) {
  const auto slow = static_cast<double>(operations(gap.slow));
  const auto fast = static_cast<double>(operations(gap.fast));
  if (fast == 0 || slow < 1.2 * fast) return {};
  const double pause_us = kernel_us(gap.slow) ? idle_us(gap.slow) / slow : 0;
  const double each_us = std::max(pause_us, gap.context.part_of(gap.slow).empty_launch_us);
  if (!gap.is_half_explained_by_us((slow - fast) * each_us)) return {};
  const bool has_transfers = gap.slow.transfers + gap.fast.transfers > 0;
  return FoundCause{Cause::launches,
                    fmt::format("{:.0f} {} against {:.0f}, at about {} each", slow,
                                has_transfers ? "kernels, copies and fills" : "kernels", fast,
                                time_text(each_us))};
}

Found waits_for_host(const Gap& gap) {
  if (!kernel_us(gap.slow) || !kernel_us(gap.fast)) return {};
  // Less than this is within what the timer and the trace disagree by.
  const double least_us = std::max(5.0, 0.07 * kernel_us(gap.slow).value_or(0));
  const double extra_us = idle_us(gap.slow) - idle_us(gap.fast);
  if (extra_us < least_us || !gap.is_half_explained_by_us(extra_us)) return {};
  return FoundCause{Cause::host,
                    fmt::format("the GPU is idle for {} against {}", time_text(idle_us(gap.slow)),
                                time_text(idle_us(gap.fast)))};
}

}  // namespace

Causes causes_between(const Row& one, const Row& other, const Context& context) {
  if (one.backend != Backend::cuda || other.backend != Backend::cuda) return {};
  const bool is_slower = median_us(one) > median_us(other);
  const Gap gap{is_slower ? one : other, is_slower ? other : one, context};
  // Each of these would also distort what the later rules read.
  for (const auto rule : {lower_clock, more_launches, waits_for_host}) {
    if (const Found found = rule(gap)) return {*found};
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
