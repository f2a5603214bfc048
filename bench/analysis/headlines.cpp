#include "bench/analysis/headlines.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "bench/analysis/caveats.hpp"
#include "bench/analysis/comparison.hpp"
#include "bench/analysis/fleet.hpp"
#include "bench/analysis/portability.hpp"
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
  return fmt::format(", but {}{} in doubt ({})",
                     verdicts.size() == 1 ? "that" : fmt::format("{} of these", doubtful),
                     doubtful == 1 ? " is" : " are", replaced(caveat_ids(all), " ", ", "));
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
    return fmt::format("Kokkos's {} is {}{}", name, verdict_text(worst, margin), doubts_in(found));
  Names counts;
  for (const Outcome outcome :
       {Outcome::slower, Outcome::equal, Outcome::faster, Outcome::inconclusive}) {
    const auto count = std::count_if(found.begin(), found.end(),
                                     [&](const Verdict& each) { return each.outcome == outcome; });
    if (count == 0) continue;
    const bool names_worst = outcome == Outcome::slower && worst.outcome == outcome;
    counts.push_back(fmt::format(
        "{} in {}{}{}",
        outcome == Outcome::equal ? fmt::format("within {:g}%", margin) : name_of(outcome), count,
        counts.empty() ? fmt::format(" of {} cases", found.size()) : "",
        names_worst ? fmt::format(" (at worst by {}, in {})",
                                  split(change_text(worst.ratio.value), " ").front(), name)
                    : ""));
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
  if (!sentences.empty()) return fmt::format("{}. {}", run.label, join(sentences, " "));
  return fmt::format("{}. {}", run.label,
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
  const std::string opening = fmt::format("Going from {} to {}: ", before.label, after.label);
  if (real.empty())
    return fmt::format("{}none of {} moves by more than separate runs do.", opening,
                       counted(std::ssize(changes), "ratio"));
  const bool both_differ = factors_changed(before, after) == 2;
  const auto& largest =
      *std::max_element(real.begin(), real.end(), [](const auto& a, const auto& b) {
        return std::abs(std::log(a.ratio.value)) < std::abs(std::log(b.ratio.value));
      });
  return fmt::format(
      "{}{} of {} ratios move by more than separate runs do. The largest move is {}, {}, from {} "
      "to {}.{}",
      opening, real.size(), changes.size(), study.names.at(largest.after.subject->of),
      name_of(largest.after.basis), ratio_text(largest.before.ratio.value),
      ratio_text(largest.after.ratio.value),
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
  return fmt::format(
      "Across {}, the median performance-portability score is {} for Kokkos as written against {} "
      "for textbook CUDA, and {} against {} with both tuned.",
      join(labels, " and "), typical(0), typical(1), typical(2), typical(3));
}

std::string describe_fleet(const std::vector<const ResultsFile*>& ranks) {
  if (ranks.size() < 2) return "";
  Names slow;
  Index compared = 0;
  for (const auto& [file, slowdown, is_slow] : rank_speeds(ranks)) {
    const Context& context = file->results.context;
    compared += slowdown ? 1 : 0;
    if (is_slow && slowdown) {
      slow.push_back(fmt::format("{}{} is {}", share_text(context.share),
                                 context.device.id.empty() ? "" : " (" + context.device.id + ")",
                                 change_text(*slowdown)));
    }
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
      sentences.push_back(fmt::format("{}, on {}. {}", results.experiment,
                                      platform_text(results.context),
                                      join(results.conclusion, " ")));
  }
  std::erase(sentences, "");
  return sentences;
}

}  // namespace study
