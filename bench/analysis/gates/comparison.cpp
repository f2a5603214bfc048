#include "bench/analysis/gates/comparison.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

#include "bench/analysis/gates/between_runs.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Configuration = std::tuple<Impl, std::string, Block>;
using CaseIndex = std::map<Case, MeasuredCase>;

CaseIndex index_cases(const Results& results) {
  CaseIndex cases;
  for (const MeasuredCase& each : measured_cases(results)) cases.emplace(each.of(), each);
  return cases;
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

// A library's launches may go unseen, and its case then speaks for it.
bool is_host_paced_in(const MeasuredCase& measured, const Row& row) {
  return is_host_paced(launch_count(row) == 0 ? measured.rows : Rows{&row});
}

Change change_between(const Row& before, const MeasuredCase& old_case, const Row& after,
                      const MeasuredCase& new_case) {
  const bool on_gpu = after.backend == Backend::cuda;
  const bool host_paced = is_host_paced_in(old_case, before) || is_host_paced_in(new_case, after);
  const double usual = (on_gpu ? between_gpu_runs : between_cpu_runs) +
                       (on_gpu && host_paced ? between_hosts : 0) +
                       timer_jitter_us / median_us(before);
  const Allowance shift = ceiling_shift(before, old_case.context(), after, new_case.context());
  const auto [ratio, at_worst] = shift_between(
      before.samples, after.samples, {usual + 2 * shift.slower, usual + 2 * shift.faster});
  Change change{&before, &after, ratio, at_worst, new_case.caveats_on(after)};
  for (const Caveat& caveat : old_case.caveats_on(before)) add_once(change.caveats, caveat);
  return change;
}

// A run that lacks the case has no rows in it.
void compare_case(const MeasuredCase& before, const MeasuredCase& after, RunComparison& result) {
  std::map<Configuration, Rows> waiting;
  for (const Row* row : before.rows | std::views::reverse)
    waiting[{row->impl, row->variant, row->block}].push_back(row);
  result.configurations += before.rows.size();
  for (const Row* now : after.rows) {
    Rows& partners = waiting[{now->impl, now->variant, now->block}];
    if (partners.empty()) {
      ++result.configurations;
      result.unmatched.push_back({now, Presence::only_new});
      continue;
    }
    const Row* then = partners.back();
    partners.pop_back();
    if (then->timed() && now->timed()) {
      result.changes.push_back(change_between(*then, before, *now, after));
    } else if (then->status == Status::ok && now->status == Status::failed) {
      result.unmatched.push_back({now, Presence::now_fails});
    } else if (then->timed() != now->timed()) {
      result.unmatched.push_back({now, now->timed() ? Presence::now_timed : Presence::now_untimed});
    }
  }
  for (const auto& [configuration, rows] : waiting) {
    for (const Row* row : rows) result.unmatched.push_back({row, Presence::only_old});
  }
  append(result.verdict_changes, compare_verdicts(before, after));
}

// A run may leave out whole cases, CUDA's side, or variants that it does not replace by others.
void doubt_missing_rows(const MeasuredCase& before, const MeasuredCase& after, Caveats& doubts) {
  const auto without_partner = [](const Rows& rows, const Rows& others, Impl impl) {
    Names variants;
    for (const Row* row : rows) {
      if (row->impl == impl && row->timed()) add_once(variants, row->variant);
    }
    for (const Row* row : rows) {
      const auto is_partner = [&](const Row* other) {
        return other->impl == impl && other->variant == row->variant && other->block == row->block;
      };
      if (row->impl == impl && first_where(others, is_partner) != nullptr)
        std::erase(variants, row->variant);
    }
    return variants;
  };
  const std::string name = case_text(after.of());
  for (const Impl impl : {Impl::native, Impl::kokkos}) {
    const Names gone = without_partner(before.rows, after.rows, impl);
    const Names added = without_partner(after.rows, before.rows, impl);
    const bool has_none = first_where(after.rows, [&](const Row* row) {
                            return row->impl == impl && row->variant != "none";
                          }) == nullptr;
    if (gone.empty()) continue;
    if (has_none && impl == Impl::kokkos) {
      doubts.push_back({Doubt::missing_rows, name + ": the new file has none of its Kokkos rows"});
    } else if (!added.empty()) {
      doubts.push_back(
          {Doubt::missing_rows, fmt::format("{}: in the place of {} {}, the new file has {}", name,
                                            name_of(impl), listed(gone), listed(added))});
    }
  }
}

void compare_devices(const Context& before, const Context& after, RunComparison& result) {
  const DeviceInfo& then = before.device;
  const DeviceInfo& now = after.device;
  if (then.name != now.name) {
    result.doubts.push_back(
        {Doubt::other_gpu,
         fmt::format("the {} differ ({} and {}), so a change of time says little of the software",
                     after.backend == Backend::cuda ? "GPUs" : "processors", then.name, now.name)});
  }
}

}  // namespace

std::string full_name(const Row& row) {
  return fmt::format("{}, {}", case_text(row.of), row_text(row));
}

bool is_host_paced(const Rows& rows) {
  return std::ranges::any_of(rows, [](const Row* row) {
    if (!row->timed() || row->backend != Backend::cuda) return false;
    const auto launches = static_cast<double>(launch_count(*row));
    const bool waits_for_host = launches >= 10 || row->of.timer == Timer::wall;
    return waits_for_host && median_us(*row) < 30 * std::max(launches, 1.0);
  });
}

std::vector<VerdictChange> compare_verdicts(const MeasuredCase& before, const MeasuredCase& after) {
  std::vector<VerdictChange> changes;
  for (const Verdict& now : after.verdicts) {
    const auto then = verdict_on(now.basis, before.verdicts);
    if (!then) continue;
    const bool host_paced =
        is_host_paced({then->subject, then->baseline, now.subject, now.baseline});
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

std::vector<VerdictChange> compare_verdicts(const CaseIndex& before, const CaseIndex& after) {
  std::vector<VerdictChange> changes;
  for (const auto& [of, now] : after) {
    if (before.contains(of)) append(changes, compare_verdicts(before.at(of), now));
  }
  return changes;
}

RunComparison compare_runs(const Results& before, const Results& after) {
  const CaseIndex old_cases = index_cases(before);
  const CaseIndex new_cases = index_cases(after);
  const MeasuredCase absent;
  RunComparison result{&before, &after};
  for (const auto& [of, now] : new_cases)
    compare_case(old_cases.contains(of) ? old_cases.at(of) : absent, now, result);
  for (const auto& [of, then] : old_cases) {
    if (!new_cases.contains(of)) compare_case(then, absent, result);
  }

  std::ranges::stable_sort(result.changes, std::greater{}, size_of_change<Change>);
  std::ranges::stable_sort(result.verdict_changes, std::greater{}, size_of_change<VerdictChange>);
  std::ranges::stable_sort(result.unmatched, {}, &Unmatched::presence);
  compare_devices(before.context, after.context, result);
  for (const auto& [of, now] : new_cases) {
    if (old_cases.contains(of)) doubt_missing_rows(old_cases.at(of), now, result.doubts);
  }
  append(result.warnings,
         with_rest_counted(
             mapped(result.doubts, [](const Caveat& each) { return caveat_sentence(each); }), 4,
             "and {} more such doubts"));
  for (const auto& [file, run, cases] :
       {std::tuple{"old file: ", &before, &old_cases}, {"new file: ", &after, &new_cases}}) {
    for (const auto& sentence :
         chained(std::vector{caveats_of(*run), case_caveat_sentences(*cases)}))
      result.warnings.push_back(file + sentence);
  }
  return result;
}

}  // namespace study
