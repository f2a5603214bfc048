#include "bench/analysis/gates/gate.hpp"

#include "bench/analysis/gates/tally.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::string full_name(const Row& row) {
  return fmt::format("{}, {}", case_text(row.of), row_text(row));
}

std::string with_reason(const Row& row, const std::string& state) {
  return fmt::format("{}: {}{}", full_name(row), state, aside(shortened(row.reason, 120)));
}

// The doubts that any gate has about a run. `file` starts each line of evidence.
void doubt_run(Tally& tally, const Results& run, const std::string& file) {
  for (const Caveat& caveat : run_caveats(run)) {
    if (caveat.id != Doubt::failed) tally.doubt(caveat.id, file + caveat.evidence);
  }
}

void doubt_missing_shards(Tally& tally, const std::vector<const Results*>& runs,
                          const std::string& file) {
  const auto is_shard = [](const Results* run) { return run->context.shard.divides(); };
  for (const auto [given, planned] : partial_runs(all_where(runs, is_shard)))
    tally.doubt(Doubt::shard,
                fmt::format("{}only {} of the run's {} shards; study merge joins them", file, given,
                            planned));
}

// The doubts that any gate has about a case of the run that it judges.
void doubt_case(Tally& tally, const MeasuredCase& measured) {
  for (const Row* row : measured.rows) {
    if (row->status == Status::failed) tally.doubt(Doubt::failed, with_reason(*row, "it failed"));
  }
  for (const Caveat& caveat : measured.own_caveats()) {
    if (caveat.id != Doubt::failed)
      tally.doubt(caveat.id, fmt::format("{}: {}", case_text(measured.of()), caveat.evidence));
  }
}

// The rows that the plan gave an implementation. One that lacks the workload has a row "none".
Rows planned_for(Impl impl, const Rows& rows) {
  return all_where(rows,
                   [impl](const Row* row) { return row->impl == impl && row->variant != "none"; });
}

void judge_overhead(Tally& tally, const MeasuredCase& measured) {
  const bool was_to_be_compared = measured.context().backend == Backend::cuda &&
                                  !planned_for(Impl::native, measured.rows).empty() &&
                                  !planned_for(Impl::kokkos, measured.rows).empty();
  if (!was_to_be_compared) return;
  const std::string name = case_text(measured.of());
  const auto best = verdict_on(Basis::best, measured.verdicts);
  if (!best) {
    const Row* lost = first_where(
        measured.rows, [](const Row* row) { return !row->timed() && row->variant != "none"; });
    if (lost == nullptr) {
      tally.doubt(Doubt::incomplete,
                  name + ": its winners were not timed again, so it has no best ratio");
    } else if (lost->status != Status::failed && !lost->unfinished) {
      tally.doubt(Doubt::skipped, with_reason(*lost, "not timed, and the case has no best ratio"));
    }
    return;
  }
  // The vendor's row is what shows a weak baseline.
  if (const Rows vendor = planned_for(Impl::vendor, measured.rows);
      !vendor.empty() && !measured.against_vendor && vendor.front()->status != Status::failed)
    tally.doubt(Doubt::skipped,
                with_reason(*vendor.front(), "not timed, so best native is unchecked"));
  tally.judge_ratio(best->ratio, fmt::format("{}: best Kokkos is {} than best native", name,
                                             change_text(best->ratio.value)));
}

}  // namespace

Gate overhead_gate(const std::vector<const Results*>& runs, double limit_percent,
                   const Waivers& waived) {
  Tally tally("--max-overhead", limit_percent, "case");
  Index total = 0;
  doubt_missing_shards(tally, runs, "");
  for (std::size_t i = 0; i < runs.size(); ++i) {
    doubt_run(tally, *runs[i], runs.size() > 1 ? fmt::format("file {}: ", i + 1) : "");
    for (const MeasuredCase& measured : measured_cases(*runs[i])) {
      ++total;
      doubt_case(tally, measured);
      judge_overhead(tally, measured);
    }
  }
  return tally.decide(total, waived, "no case has a sure best ratio of Kokkos to native on a GPU");
}

Gate slowdown_gate(const RunComparison& comparison, double limit_percent, const Waivers& waived) {
  Tally tally("--fail-above", limit_percent, "row");
  // A slow or partial old run would hide a loss as surely as a broken new one.
  for (const auto& [run, file] :
       {std::pair{comparison.before, "old file: "}, {comparison.after, "new file: "}}) {
    doubt_run(tally, *run, file);
    doubt_missing_shards(tally, {run}, file);
  }
  for (const MeasuredCase& each : measured_cases(*comparison.after)) doubt_case(tally, each);
  for (const auto& [row, presence] : comparison.unmatched) {
    if (presence == Presence::now_untimed && !row->unfinished)
      tally.doubt(Doubt::skipped, with_reason(*row, "no longer timed"));
    if (presence == Presence::now_timed)
      tally.doubt(Doubt::no_baseline, full_name(*row) + ": the old file did not time it");
  }
  for (const Change& change : comparison.changes)
    tally.judge_change(change.ratio, change.at_worst, full_name(*change.after));
  return tally.decide(comparison.configurations, waived,
                      "no row was timed in both files, steadily and for two rounds or more");
}

}  // namespace study
