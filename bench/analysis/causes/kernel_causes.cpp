#include "bench/analysis/causes/kernel_causes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/analysis/rules/tiles.hpp"

namespace study {
namespace {

// How much more of something the slower kernel has, as a factor.
constexpr double same_within = 0.02;      // two counts of the same work differ by less
constexpr double measurably_more = 1.03;  // which suffices at a unit that sets the pace
constexpr double same_data = 1.05;        // the caches shift DRAM's traffic by this much
constexpr double clearly_more = 1.1;      // for averages, and away from any unit's peak
constexpr double much_more = 1.2;         // instructions, most of which hide behind loads
constexpr double narrower = 1.5;          // loads, as when two thirds have half the width
constexpr double far_more = 2;            // where no counter shows what the excess costs

// Shares of a unit's peak, of the warps' time, or of the GPU.
constexpr double slight = 0.2;         // below it a unit is nearly idle, and a wait is no cause
constexpr double mostly = 0.5;         // it outweighs all else together
constexpr double nearly_all = 0.8;     // too little is left over to be a cause
constexpr double mostly_empty = 0.25;  // a grid that is too small for any kernel
constexpr double fills = 0.9;          // of what occupancy allows, as grids rarely divide evenly
constexpr double never_all = 0.99;     // keeps a division by the rest finite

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

const KernelLaunch& launch_of(const Kernel& kernel) { return main_shape(kernel)->launch; }

// The share of the GPU's threads that the main shape's whole grid would take.
double grid_share(const Kernel& kernel, const Gpu& gpu) {
  return launch_of(kernel).threads() / gpu.threads();
}

std::string grid_text(const Kernel& kernel) {
  const KernelLaunch& launch = launch_of(kernel);
  return fmt::format("{} of {}", counted(launch.grid.threads(), "block"), launch.block.threads());
}

FoundCause too_few_blocks(const Gap& gap, const std::string& remark) {
  return because(Cause::few_blocks, "its {} are {} of the threads that the GPU holds{}, against {}",
                 grid_text(gap.slow), percent_text(grid_share(gap.slow, gap.gpu)), remark,
                 grid_text(gap.fast));
}

// Without counters, only a grid that leaves most of the GPU empty is a cause.
MaybeCause few_blocks_by_shape(const Gap& gap) {
  const double share = grid_share(gap.slow, gap.gpu);
  const KernelLaunch& launch = launch_of(gap.slow);
  if (!(share < mostly_empty) || gap.is_bound_by_arithmetic ||
      launch.grid.threads() >= launch_of(gap.fast).grid.threads())
    return {};
  const Index threads = launch.block.threads();
  const bool may_idle =
      gap.has_default_tile &&
      is_mdrange_reduction({gap.slow, *main_shape(gap.slow), gap.gpu, gap.kokkos});
  const Index working = may_idle ? working_threads(launch, gap.kokkos) : threads;
  const double working_share = share * static_cast<double>(working) / static_cast<double>(threads);
  const double other = std::min(grid_share(gap.fast, gap.gpu), launch_of(gap.fast).occupancy);
  if (other < far_more * share || !gap.is_half_explained_by_factor(other / working_share))
    return {};
  return too_few_blocks(
      gap, working < threads ? ", and the default tile leaves most of those idle" : "");
}

class CountedGap {
 public:
  CountedGap(const Gap& gap, const Counters& slow, const Counters& fast)
      : gap_(gap),
        slow_(slow),
        fast_(fast),
        kernels_us_(std::min(slow.time_us, gap.slow.total_us)) {}

  Causes causes() const {
    // The profiler empties the caches first, which can take a gap away or make another.
    if (!gap_.is_half_explained_by_us(slow_.time_us - fast_.time_us)) return {};
    if (const MaybeCause found = contended_atomics()) return {*found};
    Causes causes;
    const MaybeCause unit = busier_unit();
    // More warps would not help a unit that is at its peak.
    const MaybeCause warps = highest_busy(slow_) < near_a_limit ? fewer_warps() : std::nullopt;
    for (const MaybeCause& found : {unit, warps}) {
      if (found) causes.push_back(*found);
    }
    if (!causes.empty()) return causes;
    for (const MaybeCause& found :
         {idle_warps(), narrower_loads(), longer_warps(), longer_waits(), fewer_loads_at_once()}) {
      if (found) return {*found};
    }
    return {};
  }

 private:
  // Atomics on a few addresses queue at a few parts of the L2, so no average shows them as busy.
  MaybeCause contended_atomics() const {
    // Where one warp of a block does the atomics, the others wait for it at a barrier.
    const double waiting =
        slow_.waiting_for_memory / (1 - std::min(slow_.waiting_at_barriers, never_all));
    if (slow_.atomics <= slow_.loads || slow_.atomics < far_more * fast_.atomics ||
        highest_busy(slow_) >= near_a_limit || waiting < slight)
      return {};
    return because(Cause::traffic, "{} atomic updates in the L2 against {}",
                   amount_text(slow_.atomics), amount_text(fast_.atomics));
  }

  // The busiest unit whose extra work takes it half of the gap or more.
  MaybeCause busier_unit() const {
    const double least_busy = std::max(mostly, nearly_all * highest_busy(slow_));
    const Unit* chosen = nullptr;
    for (const Unit& unit : units) {
      if (slow_.*unit.busy < least_busy ||
          slow_.*unit.amount < measurably_more * fast_.*unit.amount)
        continue;
      const double extra_share = 1 - fast_.*unit.amount / slow_.*unit.amount;
      if (!gap_.is_half_explained_by_us(kernels_us_ * slow_.*unit.busy * extra_share)) continue;
      if (chosen == nullptr || slow_.*unit.busy > slow_.*chosen->busy) chosen = &unit;
    }
    if (chosen == nullptr) return {};
    return because(chosen->cause, "{}, with {} at {} of the peak", chosen->amounts(slow_, fast_),
                   chosen->name, percent_text(slow_.*chosen->busy));
  }

  MaybeCause fewer_warps() const {
    const auto resident = [](const Counters& of) {
      return of.achieved_occupancy * of.multiprocessors_active;
    };
    const KernelLaunch& launch = launch_of(gap_.slow);
    const double factor = resident(fast_) / resident(slow_);
    if (!(factor >= clearly_more)) return {};
    if (grid_share(gap_.slow, gap_.gpu) < fills * launch.occupancy &&
        grid_share(gap_.fast, gap_.gpu) >= clearly_more * grid_share(gap_.slow, gap_.gpu)) {
      const double working = (1 - fast_.waiting_at_barriers) / (1 - slow_.waiting_at_barriers);
      if (!gap_.is_half_explained_by_factor(factor * std::max(1.0, working))) return {};
      return too_few_blocks(gap_,
                            slow_.waiting_at_barriers < mostly
                                ? ""
                                : fmt::format(", and {} of their warps only wait at a barrier",
                                              percent_text(slow_.waiting_at_barriers)));
    }
    if (!gap_.is_half_explained_by_factor(factor)) return {};
    return because(Cause::resident_warps, "on average {} of what the GPU holds against {}{}",
                   percent_text(resident(slow_)), percent_text(resident(fast_)), limit_on_warps());
  }

  std::string limit_on_warps() const {
    const KernelLaunch& launch = launch_of(gap_.slow);
    const KernelLaunch& other = launch_of(gap_.fast);
    if (slow_.multiprocessors_active < nearly_all * fast_.multiprocessors_active)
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
  MaybeCause idle_warps() const {
    const auto working = [](const Counters& of) {
      return of.achieved_occupancy * of.multiprocessors_active * (1 - of.waiting_at_barriers);
    };
    if (slow_.waiting_at_barriers < nearly_all || highest_busy(slow_) >= slight ||
        !gap_.is_half_explained_by_factor(working(fast_) / working(slow_)))
      return {};
    return because(Cause::resident_warps, "{} of them only wait at a barrier, against {}",
                   percent_text(slow_.waiting_at_barriers),
                   percent_text(fast_.waiting_at_barriers));
  }

  // A warp waits as long for a narrow load as for a wide one.
  MaybeCause narrower_loads() const {
    if (slow_.loads < narrower * fast_.loads || fast_.loads <= 0 ||
        slow_.dram_bytes > same_data * fast_.dram_bytes || slow_.waiting_for_memory < mostly ||
        fast_.dram_busy < mostly || !gap_.is_half_explained_by_factor(slow_.loads / fast_.loads))
      return {};
    return because(
        Cause::bytes_in_flight,
        "{} loads against {} for the same data, and its warps wait for memory {} of the time",
        amount_text(slow_.loads), amount_text(fast_.loads), percent_text(slow_.waiting_for_memory));
  }

  // While a warp computes, it has no load under way.
  MaybeCause longer_warps() const {
    const auto computing = [](const Counters& of) {
      return std::max(0.0, 1 - of.waiting_for_memory - of.waiting_at_barriers);
    };
    const double extra_us = computing(slow_) * kernels_us_ -
                            computing(fast_) * kernels_us_ * fast_.time_us / slow_.time_us;
    if (slow_.instructions < much_more * fast_.instructions ||
        !gap_.is_half_explained_by_us(extra_us) ||
        !gap_.is_half_explained_by_factor(slow_.instructions / fast_.instructions))
      return {};
    return because(Cause::instructions, "{}, so its warps compute for {} of their time against {}",
                   issue.amounts(slow_, fast_), percent_text(computing(slow_)),
                   percent_text(computing(fast_)));
  }

  MaybeCause longer_waits() const {
    if (slow_.waiting_for_memory < mostly) return {};
    for (const Unit& unit : {dram, l2}) {
      const double factor = slow_.*unit.amount / fast_.*unit.amount;
      if (!(factor >= clearly_more) || !gap_.is_half_explained_by_factor(factor)) continue;
      return because(Cause::traffic, "{}, and its warps wait for memory {} of the time",
                     unit.amounts(slow_, fast_), percent_text(slow_.waiting_for_memory));
    }
    return {};
  }

  // The same loads, which hit and miss alike, take no longer each. So warps that wait longer for
  // them have fewer under way at a time, as when the compiler does not unroll their loop.
  MaybeCause fewer_loads_at_once() const {
    const auto is_same = [&](double Counters::*amount) {
      return std::abs(slow_.*amount - fast_.*amount) <= same_within * fast_.*amount;
    };
    const double waiting_us = slow_.waiting_for_memory * slow_.time_us;
    const double other_us = fast_.waiting_for_memory * fast_.time_us;
    // A last block that works on alone, as at the end of a reduction, is another cause.
    const bool has_longer_tail = gap_.is_half_explained_by_factor(fast_.multiprocessors_active /
                                                                  slow_.multiprocessors_active);
    if (has_longer_tail || !gap_.threads_do_the_same || !is_same(&Counters::loads) ||
        !is_same(&Counters::dram_bytes) || !is_same(&Counters::l2_bytes) ||
        slow_.waiting_for_memory < nearly_all ||
        !gap_.is_half_explained_by_us(waiting_us - other_us))
      return {};
    return because(Cause::bytes_in_flight,
                   "the same threads make the same {} loads with the same traffic, "
                   "but wait for them for {} against {}",
                   amount_text(slow_.loads), time_text(waiting_us), time_text(other_us));
  }

  const Gap& gap_;
  const Counters& slow_;
  const Counters& fast_;
  double kernels_us_;  // of the slower one
};

}  // namespace

Causes causes_within_kernels(const Gap& gap) {
  if (gap.slow.shapes.empty() || gap.fast.shapes.empty()) return {};
  if (gap.slow.counters && gap.fast.counters)
    return CountedGap(gap, *gap.slow.counters, *gap.fast.counters).causes();
  const MaybeCause found = few_blocks_by_shape(gap);
  return found ? Causes{*found} : Causes{};
}

}  // namespace study
