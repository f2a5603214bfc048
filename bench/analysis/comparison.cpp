#include "bench/analysis/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "bench/analysis/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

// What two runs of one build differ by, beyond the noise that their own rounds show. Each is in
// the logarithm of the time.
constexpr double between_gpu_runs = 0.015;
constexpr double between_cpu_runs = 0.05;
constexpr double between_hosts = 0.2;
constexpr double timer_jitter_us = 1;

// A few sound rows scatter from round to round by this much, in every run. It is a constant, and
// not the noise that the files show, so that more noise can never help a row to pass.
constexpr double ordinary_noise = 0.1;
constexpr std::size_t rounds_to_trust_a_median = 6;

using Configuration = std::tuple<Impl, std::string, Block>;
using CaseIndex = std::map<Case, MeasuredCase>;

CaseIndex index_cases(const Results& results) {
  CaseIndex cases;
  for (const MeasuredCase& measured : measured_cases(results))
    cases.emplace(measured.of(), measured);
  return cases;
}

// In logarithms, of a quotient of figures from separate runs, whose noises are independent.
std::optional<double> noise_of(const Ratio& after, const Ratio& before) {
  if (!after.interval || !before.interval) return std::nullopt;
  const auto half_width = [](const Interval& interval) {
    return std::log(interval.high / interval.low) / 2;
  };
  return std::hypot(half_width(*after.interval), half_width(*before.interval));
}

// In logarithms: how much slower, and how much faster, a run may be with no change to its software.
struct Allowance {
  double slower = 0;
  double faster = 0;
};

Ratio quotient(const Ratio& after, const Ratio& before, Allowance allowance) {
  const double value = after.value / before.value;
  const auto noise = noise_of(after, before);
  if (!noise) return {value, std::nullopt};
  const auto factor = [&](double allowed) { return std::exp(std::min(*noise + allowed, 50.0)); };
  return {value, Interval{value / factor(allowance.slower), value * factor(allowance.faster)}};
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

// Two cards of one model differ most in their memory, and the ceilings show by how much and which
// way. On one card a ceiling that moved is a fault of the machine, which a gate should see.
Allowance ceiling_shift(const Row& old_row, const Context& before, const Row& new_row,
                        const Context& after) {
  if (before.device.name != after.device.name || new_row.backend != Backend::cuda) return {};
  const Part then = before.part_of(old_row);
  const Part now = after.part_of(new_row);
  if (then.device_id == now.device_id && !now.device_id.empty()) return {};
  constexpr double most_between_sound_cards = 0.03;
  Allowance shift;
  for (std::size_t i = 0; i < now.ceilings_gbps.size(); ++i) {
    if (then.ceilings_gbps[i] <= 0 || now.ceilings_gbps[i] <= 0) continue;
    const double rise = std::clamp(std::log(now.ceilings_gbps[i] / then.ceilings_gbps[i]),
                                   -most_between_sound_cards, most_between_sound_cards);
    shift = {std::max(shift.slower, -rise), std::max(shift.faster, rise)};
  }
  return shift;
}

// One case in two runs. A run that lacks it has no rows.
class CaseComparer {
 public:
  CaseComparer(const MeasuredCase& before, const MeasuredCase& after, RunComparison& result)
      : before_(before),
        after_(after),
        result_(result),
        host_paced_(is_host_paced(before.rows) || is_host_paced(after.rows)) {}

  void compare() {
    std::map<Configuration, Rows> waiting;
    for (auto row = before_.rows.rbegin(); row != before_.rows.rend(); ++row)
      waiting[{(*row)->impl, (*row)->variant, (*row)->block}].push_back(*row);
    result_.configurations += before_.rows.size();
    for (const Row* row : after_.rows) {
      Rows& partners = waiting[{row->impl, row->variant, row->block}];
      if (partners.empty()) {
        ++result_.configurations;
        result_.unmatched.push_back({row, Presence::only_new});
        continue;
      }
      add_pair(*partners.back(), *row);
      partners.pop_back();
    }
    for (const auto& [configuration, rows] : waiting) {
      for (const Row* row : rows) result_.unmatched.push_back({row, Presence::only_old});
    }
    append(result_.verdict_changes, compare_verdicts(before_, after_));
  }

 private:
  void add_pair(const Row& before, const Row& after) {
    if (before.timed() && after.timed()) {
      result_.changes.push_back(change_between(before, after));
    } else if (before.status == Status::ok && after.status == Status::failed) {
      result_.unmatched.push_back({&after, Presence::now_fails});
    } else if (before.timed() != after.timed()) {
      result_.unmatched.push_back(
          {&after, after.timed() ? Presence::now_timed : Presence::now_untimed});
    }
  }

  Change change_between(const Row& before, const Row& after) const {
    const bool on_gpu = after.backend == Backend::cuda;
    const double usual = (on_gpu ? between_gpu_runs : between_cpu_runs) +
                         (on_gpu && host_paced_ ? between_hosts : 0) +
                         timer_jitter_us / median_us(before);
    const Allowance shift = ceiling_shift(before, before_.context(), after, after_.context());
    const Allowance sound{usual + 2 * shift.slower, usual + 2 * shift.faster};
    const double scatter = spread(before.samples) + spread(after.samples);
    const Ratio then = median_estimate(before.samples);
    const Ratio now = median_estimate(after.samples);
    Change change{&before, &after,
                  quotient(now, then, {sound.slower + scatter, sound.faster + scatter})};
    if (const auto noise = noise_of(now, then)) {
      const bool median_decides =
          *noise <= ordinary_noise &&
          std::min(before.samples.size(), after.samples.size()) >= rounds_to_trust_a_median;
      change.at_worst = change.ratio.value * std::exp((median_decides ? 0 : *noise) - sound.slower);
    }
    change.caveats = after_.caveats_on(after);
    for (const Caveat& caveat : before_.caveats_on(before)) add_once(change.caveats, caveat);
    return change;
  }

  const MeasuredCase& before_;
  const MeasuredCase& after_;
  RunComparison& result_;
  bool host_paced_;
};

Names all_caveats(const Results& results, const CaseIndex& cases) {
  Names sentences = caveats_of(results);
  append(sentences, case_caveat_sentences(cases));
  return sentences;
}

Names warnings_of_devices(const Results& before, const Results& after) {
  const DeviceInfo& then = before.context.device;
  const DeviceInfo& now = after.context.device;
  Names warnings;
  if (then.name != now.name) {
    warnings.push_back(fmt::format(
        "the {} differ ({} and {}), so a change of time says little of the software",
        after.context.backend == Backend::cuda ? "GPUs" : "processors", then.name, now.name));
  } else if (then.id != now.id && !then.id.empty() && !now.id.empty()) {
    warnings.push_back(fmt::format("the GPUs differ: they are two cards of one model ({} and {})",
                                   then.id, now.id));
  }
  return warnings;
}

}  // namespace

std::vector<VerdictChange> compare_verdicts(const MeasuredCase& before, const MeasuredCase& after) {
  const bool host_paced = is_host_paced(before.rows) || is_host_paced(after.rows);
  std::vector<VerdictChange> changes;
  for (const Verdict& now : after.verdicts) {
    const auto then = verdict_on(now.basis, before.verdicts);
    if (!then) continue;
    // Another card's memory may favour either side.
    const Allowance shift =
        ceiling_shift(*then->baseline, before.context(), *now.baseline, after.context());
    const double allowed = between_gpu_runs + (host_paced ? between_hosts : 0) +
                           timer_jitter_us / median_us(*now.baseline) +
                           std::max(shift.slower, shift.faster);
    changes.push_back({*then, now, quotient(now.ratio, then->ratio, {allowed, allowed})});
  }
  return changes;
}

RunComparison compare_runs(const Results& before, const Results& after) {
  const CaseIndex old_cases = index_cases(before);
  const CaseIndex new_cases = index_cases(after);
  const MeasuredCase absent;
  RunComparison result{&before, &after};
  for (const auto& [of, now] : new_cases)
    CaseComparer(old_cases.contains(of) ? old_cases.at(of) : absent, now, result).compare();
  for (const auto& [of, then] : old_cases) {
    if (!new_cases.contains(of)) CaseComparer(then, absent, result).compare();
  }

  const auto is_larger = [](const auto& a, const auto& b) {
    return std::abs(std::log(a.ratio.value)) > std::abs(std::log(b.ratio.value));
  };
  std::stable_sort(result.changes.begin(), result.changes.end(), is_larger);
  std::stable_sort(result.verdict_changes.begin(), result.verdict_changes.end(), is_larger);
  std::stable_sort(result.unmatched.begin(), result.unmatched.end(),
                   [](const auto& a, const auto& b) { return a.presence < b.presence; });
  result.warnings = warnings_of_devices(before, after);
  for (const auto& caveat : all_caveats(before, old_cases))
    result.warnings.push_back("old file: " + caveat);
  for (const auto& caveat : all_caveats(after, new_cases))
    result.warnings.push_back("new file: " + caveat);
  return result;
}

}  // namespace study
