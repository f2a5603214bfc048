#include "bench/analysis/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "bench/analysis/caveats.hpp"
#include "bench/analysis/rates.hpp"
#include "bench/support/lists.hpp"
#include "bench/support/text.hpp"

namespace study {
namespace {

// What two runs of one build differ by, beyond the noise that their own rounds show. Each is in
// the logarithm of the time.
constexpr double between_gpu_runs = 0.015;
constexpr double between_cpu_runs = 0.05;
constexpr double between_hosts = 0.2;
constexpr double timer_jitter_us = 1;

using Configuration = std::tuple<Impl, std::string, Block>;
using CaseIndex = std::map<Case, Rows>;

CaseIndex index_cases(const Results& results) {
  CaseIndex cases;
  for (const Row& row : results.rows) cases[row.of].push_back(&row);
  return cases;
}

double log_half_width(const Interval& interval) {
  return std::log(interval.high / interval.low) / 2;
}

// The quotient of two figures from separate runs, whose noises are independent.
Ratio quotient(const Ratio& after, const Ratio& before, double allowance) {
  const double value = after.value / before.value;
  if (!after.interval || !before.interval) return {value, std::nullopt};
  const double noise =
      std::hypot(log_half_width(*after.interval), log_half_width(*before.interval));
  const double factor = std::exp(std::min(noise + allowance, 50.0));
  return {value, Interval{value / factor, value * factor}};
}

// Times that the host sets, not the GPU: those of a case with many short launches or a wall clock.
bool is_host_paced(const Rows& rows) {
  return std::any_of(rows.begin(), rows.end(), [](const Row* row) {
    if (!row->timed() || row->backend != Backend::cuda) return false;
    const auto launches = static_cast<double>(launch_count(*row));
    const bool waits_for_host = launches >= 10 || row->of.timer == Timer::wall;
    return waits_for_host && median_us(*row) < 30 * std::max(launches, 1.0);
  });
}

// Two cards of one model differ most in their memory, and the ceilings show by how much.
double ceiling_shift(const Row& old_row, const Context& before, const Row& new_row,
                     const Context& after) {
  if (before.device.name != after.device.name || new_row.backend != Backend::cuda) return 0;
  const Ceilings then = before.part_of(old_row).ceilings_gbps;
  const Ceilings now = after.part_of(new_row).ceilings_gbps;
  double shift = 0;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (then[i] > 0 && now[i] > 0) shift = std::max(shift, std::abs(std::log(now[i] / then[i])));
  }
  // A larger one is a fault of the machine, which a gate should see.
  return std::min(shift, 0.03);
}

class Comparer {
 public:
  Comparer(const Context& before, const Context& after) : before_(before), after_(after) {}

  void add_case(const Rows& old_rows, const Rows& new_rows) {
    const bool host_paced = is_host_paced(old_rows) || is_host_paced(new_rows);
    std::map<Configuration, Rows> waiting;
    for (auto row = old_rows.rbegin(); row != old_rows.rend(); ++row)
      waiting[{(*row)->impl, (*row)->variant, (*row)->block}].push_back(*row);
    for (const Row* row : new_rows) {
      Rows& partners = waiting[{row->impl, row->variant, row->block}];
      if (partners.empty()) {
        result.unmatched.push_back({row, Presence::only_new});
        continue;
      }
      add_pair(*partners.back(), *row, host_paced);
      partners.pop_back();
    }
    for (const auto& [configuration, rows] : waiting) {
      for (const Row* row : rows) result.unmatched.push_back({row, Presence::only_old});
    }
    append(result.verdict_changes, compare_verdicts(old_rows, before_, new_rows, after_));
  }

  RunComparison result;

 private:
  void add_pair(const Row& before, const Row& after, bool host_paced) {
    if (before.timed() && after.timed()) {
      const bool on_gpu = after.backend == Backend::cuda;
      const double allowed = (on_gpu ? between_gpu_runs : between_cpu_runs) +
                             (on_gpu && host_paced ? between_hosts : 0) +
                             timer_jitter_us / median_us(before) +
                             2 * ceiling_shift(before, before_, after, after_) +
                             spread(before.samples) + spread(after.samples);
      result.changes.push_back(
          {&before, &after,
           quotient(median_estimate(after.samples), median_estimate(before.samples), allowed)});
    } else if (before.status == Status::ok && after.status == Status::failed) {
      result.unmatched.push_back({&after, Presence::now_fails});
    } else if (before.timed() != after.timed()) {
      result.unmatched.push_back(
          {&after, after.timed() ? Presence::now_timed : Presence::now_untimed});
    }
  }

  const Context& before_;
  const Context& after_;
};

Names warnings_for(const Results& before, const Results& after) {
  const DeviceInfo& then = before.context.device;
  const DeviceInfo& now = after.context.device;
  Names warnings;
  if (then.name != now.name) {
    warnings.push_back(
        concat("the ", after.context.backend == Backend::cuda ? "GPUs" : "processors", " differ (",
               then.name, " and ", now.name, "), so a change of time says little of the software"));
  } else if (then.id != now.id && !then.id.empty() && !now.id.empty()) {
    warnings.push_back(concat("the GPUs differ: they are two cards of one model (", then.id,
                              " and ", now.id, ")"));
  }
  for (const auto& caveat : caveats_of(before)) warnings.push_back("old file: " + caveat);
  for (const auto& caveat : caveats_of(after)) warnings.push_back("new file: " + caveat);
  return warnings;
}

}  // namespace

std::vector<VerdictChange> compare_verdicts(const Rows& old_rows, const Context& before,
                                            const Rows& new_rows, const Context& after) {
  const bool host_paced = is_host_paced(old_rows) || is_host_paced(new_rows);
  const auto old_verdicts = verdicts(old_rows, before.margin_percent);
  std::vector<VerdictChange> changes;
  for (const Verdict& now : verdicts(new_rows, after.margin_percent)) {
    const auto then = verdict_on(now.basis, old_verdicts);
    if (!then) continue;
    const double allowed = between_gpu_runs + (host_paced ? between_hosts : 0) +
                           timer_jitter_us / median_us(*now.baseline) +
                           ceiling_shift(*then->baseline, before, *now.baseline, after);
    changes.push_back({*then, now, quotient(now.ratio, then->ratio, allowed)});
  }
  return changes;
}

RunComparison compare_runs(const Results& before, const Results& after) {
  CaseIndex old_cases = index_cases(before);
  Comparer comparer(before.context, after.context);
  for (const auto& [of, rows] : index_cases(after))
    comparer.add_case(std::exchange(old_cases[of], {}), rows);
  for (const auto& [of, rows] : old_cases) comparer.add_case(rows, {});

  RunComparison& result = comparer.result;
  const auto is_larger = [](const auto& a, const auto& b) {
    return std::abs(std::log(a.ratio.value)) > std::abs(std::log(b.ratio.value));
  };
  std::stable_sort(result.changes.begin(), result.changes.end(), is_larger);
  std::stable_sort(result.verdict_changes.begin(), result.verdict_changes.end(), is_larger);
  std::stable_sort(result.unmatched.begin(), result.unmatched.end(),
                   [](const auto& a, const auto& b) { return a.presence < b.presence; });
  result.warnings = warnings_for(before, after);
  return std::move(result);
}

}  // namespace study
