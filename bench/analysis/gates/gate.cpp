#include "bench/analysis/gates/gate.hpp"

#include <cmath>
#include <map>

#include "bench/analysis/gates/trace_comparison.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

using enum GateItem::Outcome;

// Collects what a gate finds, and decides by the rule that all gates share.
class Tally {
 public:
  Tally(const std::string& flag, GateLimit percent, std::string unit)
      : limit_(percent ? 1 + *percent / 100 : INFINITY),
        name_(percent ? fmt::format("{} {:g}%", flag, *percent) : "without " + flag),
        unit_(std::move(unit)) {}

  bool has_a_limit() const { return std::isfinite(limit_); }

  // A ratio of paired rounds, which passes only if all of its interval does.
  void judge_ratio(const Ratio& ratio, const std::string& subject, const std::string& figure) {
    if (ratio.value > limit_) return add(subject, exceeds, figure);
    if (!has_a_limit() || (ratio.interval && ratio.interval->high <= limit_))
      return add(subject, holds, figure);
    add(subject, in_doubt,
        fmt::format("{}, but may be above the limit ({})", figure, interval_text(ratio)));
  }
  // A change between two runs. See Shift for `at_worst`.
  void judge_change(const Ratio& ratio, std::optional<double> at_worst,
                    const std::string& subject) {
    const std::string figure = fmt::format("{}: {}", subject, change_text(ratio.value));
    if (ratio.interval && ratio.interval->low > limit_) return add(subject, exceeds, figure);
    if (!has_a_limit() || (at_worst && *at_worst <= limit_)) return add(subject, holds, figure);
    add(subject, in_doubt,
        fmt::format("{}, but too noisy to tell ({})", figure, interval_text(ratio)));
  }
  void add(const std::string& subject, GateItem::Outcome outcome, const std::string& figure) {
    items_.push_back({subject, outcome, {figure}});
    if (outcome == in_doubt) doubt(Doubt::inconclusive, figure);
  }
  void doubt(Doubt id, const std::string& evidence) { doubts_[id].push_back(evidence); }

  // `needs` says what the gate lacked if it judged nothing.
  Gate decide(Index total, const Waivers& waivers, const std::string& needs) const {
    const Names excesses = figures_of(exceeds);
    const Index judged = std::ssize(excesses) + std::ssize(figures_of(holds));
    Names lines;
    if (!excesses.empty()) {
      const std::string count = counted(std::ssize(excesses), unit_);
      add_list(lines, fmt::format("{} is exceeded by {}:", name_, count), excesses, 10);
    }
    Names open;
    for (const auto& [id, evidence] : doubts_) {
      const char* stance = contains(waivers, id) ? "waives" : "is in doubt for";
      add_list(lines, fmt::format("{} {} '{}':", name_, stance, name_of(id)), evidence, 3);
      if (!contains(waivers, id)) open.push_back(name_of(id));
    }
    if (!open.empty())
      lines.push_back(fmt::format("If you know better, add --waive {}.", join(open, ",")));
    if (judged == 0) lines.push_back(fmt::format("{} had nothing to judge: {}", name_, needs));
    const bool passed = judged > 0 && excesses.empty() && open.empty();
    lines.push_back(fmt::format("{} {}: judged {} of {}", name_, passed ? "holds" : "fails", judged,
                                counted(total, unit_)));
    if (total > judged) lines.back() += fmt::format(", and {} went unjudged", total - judged);
    std::vector<GateItem> items = items_with_doubts(waivers);
    if (judged == 0)
      items.push_back({"something to judge", has_a_limit() ? in_doubt : waived, {needs}});
    return {passed, join(lines, "\n"), name_, has_a_limit(), items};
  }

 private:
  Names figures_of(GateItem::Outcome outcome) const {
    return mapped(all_where(items_, [&](const GateItem& item) { return item.outcome == outcome; }),
                  [](const GateItem& item) { return item.evidence.front(); });
  }

  std::vector<GateItem> items_with_doubts(const Waivers& waivers) const {
    const auto outcome_of = [&](Doubt id) {
      return contains(waivers, id) || (!has_a_limit() && id != Doubt::failed) ? waived : in_doubt;
    };
    std::vector<GateItem> items = items_;
    for (GateItem& item : items) {
      if (item.outcome == in_doubt) item.outcome = outcome_of(Doubt::inconclusive);
    }
    for (const auto& [id, evidence] : doubts_) {
      if (id != Doubt::inconclusive)
        items.push_back({"doubt: " + name_of(id), outcome_of(id), evidence});
    }
    return items;
  }

  static void add_list(Names& lines, const std::string& heading, const Names& items,
                       std::size_t most) {
    lines.push_back(heading);
    // A name from a file must not start a line of its own, which could pose as the verdict.
    for (const auto& item : with_rest_counted(items, most, "and {} more"))
      lines.push_back("  " + printable(item));
  }

  double limit_;
  std::string name_;
  std::string unit_;
  std::vector<GateItem> items_;
  std::map<Doubt, Names> doubts_;
};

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
  tally.judge_ratio(
      best->ratio, name,
      fmt::format("{}: best Kokkos is {} than best native", name, change_text(best->ratio.value)));
}

}  // namespace

Gate overhead_gate(const std::vector<const Results*>& runs, GateLimit limit,
                   const Waivers& waivers) {
  Tally tally("--max-overhead", limit, "case");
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
  return tally.decide(total, waivers, "no case has a sure best ratio of Kokkos to native on a GPU");
}

Gate slowdown_gate(const RunComparison& comparison, GateLimit limit, const Waivers& waivers) {
  Tally tally("--fail-above", limit, "row");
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
  for (const auto& [id, evidence] : comparison.doubts) tally.doubt(id, evidence);
  for (const Change& change : comparison.changes)
    tally.judge_change(change.ratio, change.at_worst, full_name(*change.after));
  return tally.decide(comparison.configurations, waivers,
                      "no row was timed in both files, steadily and for two rounds or more");
}

Gate slowdown_gate(const TraceComparison& comparison, GateLimit limit, const Waivers& waivers) {
  Tally tally("--fail-above", limit, "time");
  for (const auto& [id, evidence] : comparison.doubts) tally.doubt(id, evidence);
  for (const TimeChange& change : comparison.changes) {
    if (change.shift && change.is_judged)
      tally.judge_change(change.shift->ratio, change.shift->at_worst, change.name);
  }
  return tally.decide(std::ssize(comparison.changes), waivers,
                      "it needs two traces of runs that ended well");
}

Gate overhead_gate(const TraceAnalyses& traces, GateLimit limit, const Waivers& waivers) {
  Tally tally("--max-overhead", limit, "trace");
  for (const TraceAnalysis& analysis : traces) {
    const std::string file =
        traces.size() > 1 ? fmt::format("trace {}: ", &analysis - traces.data() + 1) : "";
    for (const auto& [id, evidence] : analysis.derived.caveats) tally.doubt(id, file + evidence);
    if (const auto& verdict = analysis.derived.verdict)
      tally.judge_ratio(verdict->ratio, file + "Kokkos / native",
                        fmt::format("the Kokkos version is {}", change_text(verdict->ratio.value)));
    if (!analysis.trace.has_two_versions() && !tally.has_a_limit())
      tally.add(file + "the program", holds,
                "it works for " + time_text(analysis.judged.front().working_us()));
  }
  return tally.decide(std::ssize(traces), waivers,
                      "it needs a sure verdict, from --native and --kokkos");
}

}  // namespace study
