#include "bench/analysis/suite/kernel_causes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/analysis/rules/launch_rules.hpp"
#include "bench/analysis/suite/differences.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"
#include "common/architecture.hpp"

namespace study {
namespace {

using Found = std::optional<FoundCause>;

// A part of the GPU whose peak can bound a kernel.
struct Unit {
  Cause cause;
  const char* work;
  const char* name;
  double Counters::*amount;
  double Counters::*busy;
  std::string (*text)(double);

  std::string amounts(const Counters& slow, const Counters& fast) const {
    return fmt::format("{} {} against {}", text(slow.*amount), work, text(fast.*amount));
  }
};

constexpr Unit issue{Cause::instructions,     "instructions",        "the issue slots",
                     &Counters::instructions, &Counters::issue_busy, amount_text};
constexpr Unit dram{Cause::traffic,        "through DRAM",       "DRAM",
                    &Counters::dram_bytes, &Counters::dram_busy, bytes_text};
constexpr Unit l2{Cause::traffic,      "through the L2",   "the L2",
                  &Counters::l2_bytes, &Counters::l2_busy, bytes_text};
constexpr Unit l1{Cause::traffic,     "passes through the L1 and shared memory",
                  "the L1",           &Counters::l1_passes,
                  &Counters::l1_busy, amount_text};
constexpr std::array units{dram, l2, l1, issue};

double highest_busy(const Counters& counters) {
  return std::max({counters.issue_busy, counters.dram_busy, counters.l2_busy, counters.l1_busy});
}

// The share of the GPU's threads that the main kernel's whole grid would take.
double grid_share(const Row& row, const Context& context) {
  const KernelLaunch& launch = *main_launch(row);
  const auto capability = static_cast<int>(capability_in(context.device.architecture));
  return static_cast<double>(launch.grid.threads()) * static_cast<double>(launch.block.threads()) /
         (1.0 * context.device.multiprocessors * multiprocessor_of(capability).threads);
}

std::string grid_text(const Row& row) {
  const KernelLaunch& launch = *main_launch(row);
  return fmt::format("{} of {}", counted(launch.grid.threads(), "block"), launch.block.threads());
}

FoundCause few_blocks(const Gap& gap, const std::string& remark) {
  return {Cause::few_blocks,
          fmt::format("its {} are {} of the threads that the GPU holds{}, against {}",
                      grid_text(gap.slow), percent_text(grid_share(gap.slow, gap.context)), remark,
                      grid_text(gap.fast))};
}

// Without counters, only a grid that leaves most of the GPU empty is a cause.
Found few_blocks_by_shape(const Gap& gap) {
  const double share = grid_share(gap.slow, gap.context);
  if (!(share < 0.25) || gap.slow.compute_bound) return {};
  const KernelLaunch& launch = *main_launch(gap.slow);
  if (launch.grid.threads() >= main_launch(gap.fast)->grid.threads()) return {};
  const bool idles_threads =
      gap.slow.block.automatic() && gap.slow.policy.find("MDRangePolicy") != std::string::npos &&
      launch.block == Block{1, launch.grid.x} && is_kokkos_before(gap.context.kokkos_version, 5, 1);
  const double working = idles_threads ? share * 32 / launch.block.y : share;
  const double other =
      std::min(grid_share(gap.fast, gap.context), main_launch(gap.fast)->occupancy);
  if (other < 2 * share || !gap.is_half_explained_by_factor(other / working)) return {};
  return few_blocks(gap, idles_threads ? ", and the default tile leaves most of those idle" : "");
}

// One kernel each, of one algorithm and shape, so that each thread reads the same addresses.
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

class CountedGap {
 public:
  CountedGap(const Gap& gap, const Counters& slow, const Counters& fast)
      : gap_(gap),
        slow_(slow),
        fast_(fast),
        kernels_us_(std::min(slow.time_us, median_us(gap.slow))) {}

  Causes causes() const {
    // The profiler empties the caches first, which can take a gap away or make another.
    if (!gap_.is_half_explained_by_us(slow_.time_us - fast_.time_us)) return {};
    if (const Found found = contended_atomics()) return {*found};
    Causes causes;
    const Found unit = busier_unit();
    // More warps would not help a unit that is at its peak.
    const Found warps = highest_busy(slow_) < 0.8 ? fewer_warps() : std::nullopt;
    for (const Found& found : {unit, warps}) {
      if (found) causes.push_back(*found);
    }
    if (!causes.empty()) return causes;
    for (const Found& found :
         {idle_warps(), narrower_loads(), longer_warps(), longer_waits(), fewer_loads_at_once()}) {
      if (found) return {*found};
    }
    return {};
  }

 private:
  // Atomics on a few addresses queue at a few parts of the L2, so no average shows them as busy.
  Found contended_atomics() const {
    // Where one warp of a block does the atomics, the others wait for it at a barrier.
    const double waiting =
        slow_.waiting_for_memory / (1 - std::min(slow_.waiting_at_barriers, 0.99));
    if (slow_.atomics <= slow_.loads || slow_.atomics < 2 * fast_.atomics ||
        highest_busy(slow_) >= 0.8 || waiting < 0.2)
      return {};
    return FoundCause{Cause::traffic,
                      fmt::format("{} atomic updates in the L2 against {}",
                                  amount_text(slow_.atomics), amount_text(fast_.atomics))};
  }

  // The busiest unit whose extra work takes it half of the gap or more.
  Found busier_unit() const {
    const double least_busy = std::max(0.5, 0.8 * highest_busy(slow_));
    const Unit* chosen = nullptr;
    for (const Unit& unit : units) {
      if (slow_.*unit.busy < least_busy || slow_.*unit.amount < 1.03 * fast_.*unit.amount) continue;
      const double extra_share = 1 - fast_.*unit.amount / slow_.*unit.amount;
      if (!gap_.is_half_explained_by_us(kernels_us_ * slow_.*unit.busy * extra_share)) continue;
      if (chosen == nullptr || slow_.*unit.busy > slow_.*chosen->busy) chosen = &unit;
    }
    if (chosen == nullptr) return {};
    return FoundCause{chosen->cause,
                      fmt::format("{}, with {} at {} of the peak", chosen->amounts(slow_, fast_),
                                  chosen->name, percent_text(slow_.*chosen->busy))};
  }

  Found fewer_warps() const {
    const auto resident = [](const Counters& of) {
      return of.achieved_occupancy * of.multiprocessors_active;
    };
    const KernelLaunch& launch = *main_launch(gap_.slow);
    const double factor = resident(fast_) / resident(slow_);
    if (!(factor >= 1.1)) return {};
    if (grid_share(gap_.slow, gap_.context) < 0.9 * launch.occupancy &&
        grid_share(gap_.fast, gap_.context) >= 1.1 * grid_share(gap_.slow, gap_.context)) {
      const double working = (1 - fast_.waiting_at_barriers) / (1 - slow_.waiting_at_barriers);
      if (!gap_.is_half_explained_by_factor(factor * std::max(1.0, working))) return {};
      return few_blocks(gap_, slow_.waiting_at_barriers < 0.5
                                  ? ""
                                  : fmt::format(", and {} of their warps only wait at a barrier",
                                                percent_text(slow_.waiting_at_barriers)));
    }
    if (!gap_.is_half_explained_by_factor(factor)) return {};
    return FoundCause{Cause::resident_warps,
                      fmt::format("on average {} of what the GPU holds against {}{}",
                                  percent_text(resident(slow_)), percent_text(resident(fast_)),
                                  limit_on_warps())};
  }

  std::string limit_on_warps() const {
    const KernelLaunch& launch = *main_launch(gap_.slow);
    const KernelLaunch& other = *main_launch(gap_.fast);
    if (slow_.multiprocessors_active < 0.8 * fast_.multiprocessors_active)
      return fmt::format(", as a multiprocessor has work for only {} of the time",
                         percent_text(slow_.multiprocessors_active));
    if (launch.block.threads() < other.block.threads())
      return fmt::format(", with blocks of {} threads against {}", launch.block.threads(),
                         other.block.threads());
    if (launch.occupancy >= other.occupancy) return "";
    const std::string shared =
        launch.shared_bytes == 0
            ? ""
            : fmt::format(" and {} of shared memory",
                          bytes_text(static_cast<double>(launch.shared_bytes)));
    return fmt::format(", as {} registers{} allow {}", launch.registers, shared,
                       percent_text(launch.occupancy));
  }

  // A warp that has no points still counts as resident, so occupancy does not show it.
  Found idle_warps() const {
    const auto working = [](const Counters& of) {
      return of.achieved_occupancy * of.multiprocessors_active * (1 - of.waiting_at_barriers);
    };
    if (slow_.waiting_at_barriers < 0.8 || highest_busy(slow_) >= 0.2 ||
        !gap_.is_half_explained_by_factor(working(fast_) / working(slow_)))
      return {};
    return FoundCause{Cause::resident_warps,
                      fmt::format("{} of them only wait at a barrier, against {}",
                                  percent_text(slow_.waiting_at_barriers),
                                  percent_text(fast_.waiting_at_barriers))};
  }

  // A warp waits as long for a narrow load as for a wide one.
  Found narrower_loads() const {
    if (slow_.loads < 1.5 * fast_.loads || fast_.loads <= 0 ||
        slow_.dram_bytes > 1.05 * fast_.dram_bytes || slow_.waiting_for_memory < 0.5 ||
        fast_.dram_busy < 0.5 || !gap_.is_half_explained_by_factor(slow_.loads / fast_.loads))
      return {};
    return FoundCause{
        Cause::bytes_in_flight,
        fmt::format(
            "{} loads against {} for the same data, and its warps wait for memory {} of the time",
            amount_text(slow_.loads), amount_text(fast_.loads),
            percent_text(slow_.waiting_for_memory))};
  }

  // While a warp computes, it has no load under way.
  Found longer_warps() const {
    const auto computing = [](const Counters& of) {
      return std::max(0.0, 1 - of.waiting_for_memory - of.waiting_at_barriers);
    };
    const double extra_us = computing(slow_) * kernels_us_ -
                            computing(fast_) * kernels_us_ * fast_.time_us / slow_.time_us;
    if (slow_.instructions < 1.2 * fast_.instructions || !gap_.is_half_explained_by_us(extra_us) ||
        !gap_.is_half_explained_by_factor(slow_.instructions / fast_.instructions))
      return {};
    return FoundCause{Cause::instructions,
                      fmt::format("{}, so its warps compute for {} of their time against {}",
                                  issue.amounts(slow_, fast_), percent_text(computing(slow_)),
                                  percent_text(computing(fast_)))};
  }

  Found longer_waits() const {
    if (slow_.waiting_for_memory < 0.5) return {};
    for (const Unit& unit : {dram, l2}) {
      const double factor = slow_.*unit.amount / fast_.*unit.amount;
      if (!(factor >= 1.1) || !gap_.is_half_explained_by_factor(factor)) continue;
      return FoundCause{
          Cause::traffic,
          fmt::format("{}, and its warps wait for memory {} of the time",
                      unit.amounts(slow_, fast_), percent_text(slow_.waiting_for_memory))};
    }
    return {};
  }

  // The same loads, which hit and miss alike, take no longer each. So warps that wait longer for
  // them have fewer under way at a time, as when the compiler does not unroll their loop.
  Found fewer_loads_at_once() const {
    const auto is_same = [&](double Counters::*amount) {
      return std::abs(slow_.*amount - fast_.*amount) <= 0.02 * fast_.*amount;
    };
    const double waiting_us = slow_.waiting_for_memory * slow_.time_us;
    const double other_us = fast_.waiting_for_memory * fast_.time_us;
    // A last block that works on alone, as at the end of a reduction, is another cause.
    const bool has_longer_tail = gap_.is_half_explained_by_factor(fast_.multiprocessors_active /
                                                                  slow_.multiprocessors_active);
    if (has_longer_tail || !threads_do_the_same(gap_.slow, gap_.fast) ||
        !is_same(&Counters::loads) || !is_same(&Counters::dram_bytes) ||
        !is_same(&Counters::l2_bytes) || slow_.waiting_for_memory < 0.8 ||
        !gap_.is_half_explained_by_us(waiting_us - other_us))
      return {};
    return FoundCause{
        Cause::bytes_in_flight,
        fmt::format("the same threads make the same {} loads with the same traffic, "
                    "but wait for them for {} against {}",
                    amount_text(slow_.loads), time_text(waiting_us), time_text(other_us))};
  }

  const Gap& gap_;
  const Counters& slow_;
  const Counters& fast_;
  double kernels_us_;  // of the slower row
};

}  // namespace

bool Gap::is_half_explained_by_us(double microseconds) const {
  return microseconds > 0 && 2 * microseconds >= median_us(slow) - median_us(fast);
}

bool Gap::is_half_explained_by_factor(double factor) const {
  return factor > 1 && factor * factor >= median_us(slow) / median_us(fast);
}

Causes causes_within_kernels(const Gap& gap) {
  if (gap.slow.launched.empty() || gap.fast.launched.empty()) return {};
  if (gap.slow.counters && gap.fast.counters)
    return CountedGap(gap, *gap.slow.counters, *gap.fast.counters).causes();
  const Found found = few_blocks_by_shape(gap);
  return found ? Causes{*found} : Causes{};
}

}  // namespace study
