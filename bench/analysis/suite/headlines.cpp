#include "bench/analysis/suite/headlines.hpp"

#include <algorithm>
#include <span>

#include "bench/analysis/gates/comparison.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/faithful_port.hpp"
#include "bench/analysis/suite/fleet.hpp"
#include "bench/analysis/suite/portability.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t most_runs_worded = 6;

// ", but 2 of these are in doubt (weak-baseline)", or nothing.
std::string doubts_in(const std::vector<Verdict>& verdicts) {
  Caveats all;
  for (const Verdict& verdict : verdicts) append(all, verdict.caveats);
  const auto doubtful = std::ranges::count_if(verdicts, [](auto& v) { return !v.caveats.empty(); });
  if (doubtful == 0) return "";
  return fmt::format(", but {} {} in doubt ({})",
                     verdicts.size() == 1 ? "that" : fmt::format("{} of these", doubtful),
                     doubtful == 1 ? "is" : "are", replaced(caveat_ids(all), " ", ", "));
}

// "Kokkos is slower in 9 of 20 cases (at worst by 29.9x, in WORKLOAD) and within 1.02x in 11"
std::string describe_basis(const Study& study, const Run& run, Basis basis) {
  std::vector<Verdict> found;
  for (const auto& each : run.cases) {
    if (const auto verdict = verdict_on(basis, each.second.verdicts)) found.push_back(*verdict);
  }
  if (found.empty()) return "";
  const Verdict worst = std::ranges::max(found, {}, [](auto& each) { return each.ratio.value; });
  const Case& of = worst.subject->of;
  const bool is_trap = basis == Basis::as_written && has_trap(*run.find(of));
  const std::string name = study.names.at(of) + (is_trap ? " with its trap" : "");
  const double margin = run.context().margin_percent;
  if (found.size() == 1)
    return fmt::format("Kokkos's {} is {}{}", name, verdict_text(worst.ratio, margin),
                       doubts_in(found));
  const std::string within = "within " + margin_text(margin);
  Names counts;
  for (const Outcome outcome :
       {Outcome::slower, Outcome::equal, Outcome::faster, Outcome::inconclusive}) {
    const auto count = std::ranges::count(found, outcome, &Verdict::outcome);
    if (count == 0) continue;
    const std::string word = outcome == Outcome::equal ? within : name_of(outcome);
    std::string& text = counts.emplace_back(fmt::format("{} in {}", word, count));
    if (counts.size() == 1) text += fmt::format(" of {} cases", found.size());
    if (outcome == Outcome::slower && worst.outcome == outcome)
      text += fmt::format(" (at worst by {}, in {})",
                          split(change_text(worst.ratio.value), " ").front(), name);
  }
  return fmt::format("Kokkos is {}{}", listed(counts), doubts_in(found));
}

std::string describe_run(const Study& study, const Run& run) {
  const Names openings{"As first written, against textbook CUDA, ",
                       "At the same algorithm and block, ", "With both sides tuned, "};
  Names sentences;
  for (const Basis basis : {Basis::as_written, Basis::like_for_like, Basis::best}) {
    if (const auto text = describe_basis(study, run, basis); !text.empty())
      sentences.push_back(fmt::format("{}{}.", openings.at(static_cast<std::size_t>(basis)), text));
  }
  if (!sentences.empty()) return join(sentences, " ");
  return run.context().backend == Backend::host
             ? "These are CPU times, which give no verdict on Kokkos against CUDA."
             : "No case was timed in both native and Kokkos, so there is no ratio.";
}

int factors_changed(const Run& a, const Run& b) {
  return (a.context().device.name != b.context().device.name ? 1 : 0) +
         (a.context().kokkos_version != b.context().kokkos_version ? 1 : 0);
}

std::string describe_difference(const Study& study, const Run& before, const Run& after) {
  const auto changes = compare_verdicts(before.cases, after.cases);
  if (changes.empty()) return "";
  const auto real = all_where(changes, [](const auto& each) { return is_real(each.ratio); });
  const std::string opening = fmt::format("Going from {} to {}: ", before.label, after.label);
  if (real.empty())
    return fmt::format("{}none of {} moves by more than separate runs do.", opening,
                       counted(std::ssize(changes), "ratio"));
  const auto [then, now, ratio] = std::ranges::max(real, {}, size_of_change<VerdictChange>);
  return fmt::format(
      "{}{} of {} ratios move by more than separate runs do. "
      "The largest move is {}, {}, from {} to {}.{}{}",
      opening, real.size(), changes.size(), study.names.at(now.subject->of), name_of(now.basis),
      ratio_text(then.ratio.value), ratio_text(now.ratio.value),
      factors_changed(before, after) < 2
          ? ""
          : " Both the GPU and the Kokkos differ, so neither can be named as the cause.",
      before.context().build.commit == after.context().build.commit
          ? ""
          : " The runs are of different commits, so a variant's code may differ too.");
}

std::string describe_portability(const PortabilityTable& table) {
  if (table.rows.empty()) return "";
  const auto typical = [&](std::size_t model) {
    return fixed(median(mapped(table.rows, [&](auto& row) { return row.scores.at(model); })), 2);
  };
  return fmt::format(
      "Across {}, the median performance-portability score is {} for Kokkos as written against {} "
      "for textbook CUDA, and {} against {} with both tuned.",
      table.label, typical(0), typical(1), typical(2), typical(3));
}

std::string describe_fleet(const std::vector<const ResultsFile*>& ranks) {
  if (ranks.size() < 2) return "";
  Names slow;
  Index compared = 0;
  for (const auto& [file, slowdown, is_slow, distance] : rank_speeds(ranks)) {
    if (!slowdown) continue;
    ++compared;
    const Context& context = file->results.context;
    if (is_slow)
      slow.push_back(fmt::format("{}{} is {}", shard_text(context.shard), aside(context.device.id),
                                 change_text(*slowdown)));
  }
  const Context& context = ranks.front()->results.context;
  const std::string device = context.backend == Backend::cuda ? "GPU" : "CPU";
  if (slow.empty())
    return fmt::format("No slow {} among {} of {}.", device, counted(compared, "timed rank"),
                       platform_text(context));
  return fmt::format("Slow {} among {} ranks of {}: {} than the typical one.", device, ranks.size(),
                     platform_text(context), listed(slow));
}

}  // namespace

Names fleet_headlines(const Study& study) {
  return non_empty(mapped(study.replicas, describe_fleet));
}

Names headlines(const Study& study) {
  Names sentences = fleet_headlines(study);
  const std::size_t worded = std::min(study.runs.size(), most_runs_worded);
  for (const Run& run : std::span(study.runs).first(worded))
    sentences.push_back(fmt::format("{}. {}", run.label, describe_run(study, run)));
  for (std::size_t i = 1; i < worded; ++i) {
    // A difference has a cause only where the GPU or the Kokkos stays the same.
    const auto distance = [&](const Run& earlier) {
      return factors_changed(earlier, study.runs[i]);
    };
    const Run& nearest = *std::ranges::min_element(std::span(study.runs).first(i), {}, distance);
    sentences.push_back(describe_difference(study, nearest, study.runs[i]));
  }
  append(sentences, mapped(portability_tables(study), describe_portability));
  for (const ResultsFile* file : study.experiments) {
    const Results& results = file->results;
    if (study.runs.empty())
      sentences.push_back(fmt::format("{}, on {}. {}", results.experiment,
                                      platform_text(results.context),
                                      join(results.conclusion, " ")));
  }
  return non_empty(sentences);
}

}  // namespace study
