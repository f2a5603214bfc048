#include "bench/analysis/headlines.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "bench/analysis/caveats.hpp"
#include "bench/analysis/comparison.hpp"
#include "bench/analysis/fleet.hpp"
#include "bench/analysis/portability.hpp"
#include "bench/measure/ranks.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t most_runs_worded = 6;

// ", but 2 of these are in doubt (weak-baseline)", or nothing.
std::string doubts_in(const std::vector<Verdict>& verdicts) {
  Caveats all;
  Index doubtful = 0;
  for (const Verdict& verdict : verdicts) {
    append(all, verdict.caveats);
    if (!verdict.caveats.empty()) ++doubtful;
  }
  if (doubtful == 0) return "";
  return concat(", but ", verdicts.size() == 1 ? "that" : concat(doubtful, " of these"),
                doubtful == 1 ? " is" : " are", " in doubt (", replaced(caveat_ids(all), " ", ", "),
                ")");
}

// "Kokkos is slower in 9 of 20 cases (at worst by 29.9x, in reduce2d) and within 2% in 11"
std::string describe_basis(const Study& study, const Run& run, Basis basis) {
  std::vector<Verdict> found;
  Samples ratios;
  for (const auto& [of, measured] : run.cases) {
    if (const auto verdict = verdict_on(basis, measured.verdicts)) {
      found.push_back(*verdict);
      ratios.push_back(verdict->ratio.value);
    }
  }
  if (found.empty()) return "";
  const Verdict& worst = found[std::max_element(ratios.begin(), ratios.end()) - ratios.begin()];
  const std::string& name = study.names.at(worst.subject->of);
  const double margin = run.context().margin_percent;
  if (found.size() == 1)
    return concat("Kokkos's ", name, " is ", verdict_text(worst, margin), doubts_in(found));
  Names counts;
  for (const Outcome outcome :
       {Outcome::slower, Outcome::equal, Outcome::faster, Outcome::inconclusive}) {
    const auto count = std::count_if(found.begin(), found.end(),
                                     [&](const Verdict& each) { return each.outcome == outcome; });
    if (count == 0) continue;
    const bool names_worst = outcome == Outcome::slower && worst.outcome == outcome;
    counts.push_back(concat(
        outcome == Outcome::equal ? concat("within ", margin, "%") : name_of(outcome), " in ",
        count, counts.empty() ? concat(" of ", found.size(), " cases") : "",
        names_worst ? concat(" (at worst by ", split(change_text(worst.ratio.value), " ").front(),
                             ", in ", name, ")")
                    : ""));
  }
  return concat("Kokkos is ", listed(counts), doubts_in(found));
}

std::string describe_run(const Study& study, const Run& run) {
  const Names openings{"As first written, against textbook CUDA, ",
                       "At the same algorithm and block, ", "With both sides tuned, "};
  Names sentences;
  for (const Basis basis : {Basis::as_written, Basis::like_for_like, Basis::best}) {
    if (const auto text = describe_basis(study, run, basis); !text.empty())
      sentences.push_back(concat(openings.at(static_cast<std::size_t>(basis)), text, "."));
  }
  if (!sentences.empty()) return concat(run.label, ". ", join(sentences, " "));
  return concat(run.label, ". ",
                run.context().backend == Backend::host
                    ? "These are CPU times, which give no verdict on Kokkos against CUDA."
                    : "No case was timed in both native and Kokkos, so there is no ratio.");
}

int factors_changed(const Run& a, const Run& b) {
  return (a.context().device.name != b.context().device.name ? 1 : 0) +
         (a.context().kokkos_version != b.context().kokkos_version ? 1 : 0);
}

// A difference has a cause only where the GPU or the Kokkos stays the same.
const Run& nearest_earlier_run(const Study& study, std::size_t position) {
  return *std::ranges::min_element(
      std::span(study.runs).first(position), {},
      [&](const Run& earlier) { return factors_changed(earlier, study.runs[position]); });
}

std::string describe_difference(const Study& study, const Run& before, const Run& after) {
  std::vector<VerdictChange> changes;
  for (const auto& [of, now] : after.cases) {
    if (const MeasuredCase* then = before.find(of)) append(changes, compare_verdicts(*then, now));
  }
  if (changes.empty()) return "";
  const auto real =
      all_where(changes, [](const VerdictChange& each) { return is_real(each.ratio); });
  const std::string opening = concat("Going from ", before.label, " to ", after.label, ": ");
  if (real.empty())
    return concat(opening, "none of ", counted(std::ssize(changes), "ratio"),
                  " moves by more than separate runs do.");
  const bool both_differ = factors_changed(before, after) == 2;
  const auto& largest =
      *std::max_element(real.begin(), real.end(), [](const auto& a, const auto& b) {
        return std::abs(std::log(a.ratio.value)) < std::abs(std::log(b.ratio.value));
      });
  return concat(
      opening, real.size(), " of ", changes.size(),
      " ratios move by more than separate runs do. The largest move is ",
      study.names.at(largest.after.subject->of), ", ", name_of(largest.after.basis), ", from ",
      ratio_text(largest.before.ratio.value), " to ", ratio_text(largest.after.ratio.value), ".",
      both_differ ? " Both the GPU and the Kokkos differ, so neither can be named as the cause."
                  : "");
}

std::string describe_portability(const PortabilityTable& table) {
  if (table.rows.empty()) return "";
  Names labels;
  for (const Run* run : table.runs) labels.push_back(run->label);
  const auto typical = [&](std::size_t model) {
    Samples scores;
    for (const auto& row : table.rows) scores.push_back(row.scores.at(model));
    return fixed(median(scores), 2);
  };
  return concat("Across ", join(labels, " and "), ", the median performance-portability score is ",
                typical(0), " for Kokkos as written against ", typical(1),
                " for textbook CUDA, and ", typical(2), " against ", typical(3),
                " with both tuned.");
}

std::string describe_fleet(const std::vector<const ResultsFile*>& ranks) {
  if (ranks.size() < 2) return "";
  Names slow;
  Index compared = 0;
  for (const auto& [file, slowdown, is_slow] : rank_speeds(ranks)) {
    const Context& context = file->results.context;
    compared += slowdown ? 1 : 0;
    if (is_slow && slowdown) {
      slow.push_back(concat(share_text(context.share),
                            context.device.id.empty() ? "" : " (" + context.device.id + ")", " is ",
                            change_text(*slowdown)));
    }
  }
  const Context& context = ranks.front()->results.context;
  const std::string device = context.backend == Backend::cuda ? "GPU" : "CPU";
  if (slow.empty())
    return concat("No slow ", device, " among ", counted(compared, "timed rank"), " of ",
                  platform_text(context), ".");
  return concat("Slow ", device, " among ", ranks.size(), " ranks of ", platform_text(context),
                ": ", listed(slow), " than the typical one.");
}

}  // namespace

Names headlines(const Study& study) {
  Names sentences;
  for (const auto& ranks : study.replicas) sentences.push_back(describe_fleet(ranks));
  const std::size_t worded = std::min(study.runs.size(), most_runs_worded);
  for (std::size_t i = 0; i < worded; ++i) sentences.push_back(describe_run(study, study.runs[i]));
  for (std::size_t i = 1; i < worded; ++i)
    sentences.push_back(describe_difference(study, nearest_earlier_run(study, i), study.runs[i]));
  for (const auto& table : portability_tables(study))
    sentences.push_back(describe_portability(table));
  for (const ResultsFile* file : study.experiments) {
    const Results& results = file->results;
    if (study.runs.empty())
      sentences.push_back(concat(results.experiment, ", on ", platform_text(results.context), ". ",
                                 join(results.conclusion, " ")));
  }
  std::erase(sentences, "");
  return sentences;
}

}  // namespace study
