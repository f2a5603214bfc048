#include "bench/analysis/brief/answer.hpp"

#include <algorithm>

#include "bench/analysis/gates/comparison.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr double large_cost = 1.5;
constexpr double notable_move = 1.1;

// "1.06x the time of textbook CUDA in the median workload, and at worst 19.8x (CASE)"
std::string spread_text(const StagedStudy& staged, const StageSummary& summary,
                        const std::string& baseline = "") {
  std::string figure = ratio_text(summary.median) + baseline;
  if (summary.cases == 1) return figure;
  const auto workloads = summary.workloads_worst.size();
  const auto costly =
      std::ranges::count_if(summary.workloads_worst, [](double each) { return each > large_cost; });
  const bool is_opening = !baseline.empty();
  const char* unit = workloads == 1 ? " case" : " workload";
  return fmt::format(
      "{} in the median{}{} and at worst {} ({})", figure, is_opening ? unit : "",
      is_opening && costly > 1
          ? fmt::format(", but over {:g}x in {} of the {},", large_cost, costly, workloads)
          : "",
      ratio_text(summary.worst->ratio.value), staged.name_of_case(*summary.worst->kokkos));
}

std::string first_port_sentence(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  const auto written = summarise(lead, Stage::as_written);
  if (!written) return "No first port was timed beside textbook CUDA.";
  const auto against_tuned = summarise(lead, Stage::against_tuned);
  return fmt::format(
      "A first port{} takes {}.{}",
      written->cases == 1 ? " of " + staged.name_of_case(*written->worst->kokkos) : "",
      spread_text(staged, *written, " the time of textbook CUDA"),
      against_tuned ? fmt::format(" Against CUDA that is already tuned, it takes {}.",
                                  spread_text(staged, *against_tuned))
                    : "");
}

std::string remainder_sentence(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  const auto with_rules = summarise(lead, Stage::with_rules);
  const auto tuned = summarise(lead, Stage::tuned);
  if (!with_rules)
    return tuned ? fmt::format("With both sides tuned, Kokkos takes {}.",
                               spread_text(staged, *tuned, " the time of CUDA"))
                 : "";
  const bool follows_any = std::ranges::any_of(
      lead.at(Stage::with_rules), [](auto& each) { return each.second.rule.has_value(); });
  return fmt::format("{}{}.",
                     follows_any ? "Following the rules leaves " + spread_text(staged, *with_rules)
                                 : "No rule makes the first port faster",
                     tuned ? "; tuning both sides leaves " + spread_text(staged, *tuned) : "");
}

// The ratios on one basis that an upgrade moves, by more than separate runs do.
std::vector<VerdictChange> moves(const Run& older, const Run& newer, Basis basis) {
  return all_where(compare_verdicts(older.cases, newer.cases), [&](const VerdictChange& each) {
    return each.after.basis == basis && is_real(each.ratio) &&
           size_of_change(each) >= std::log(notable_move);
  });
}

// "lowers the tuned cost in 2 cases (most in CASE, from 1.30x to 1.00x) and raises it in 1 ..."
std::string moves_text(const StagedStudy& staged, const std::vector<VerdictChange>& changes,
                       const std::string& cost) {
  Names parts;
  for (const bool lowers : {true, false}) {
    const auto some =
        all_where(changes, [&](auto& each) { return (each.ratio.value < 1) == lowers; });
    if (some.empty()) continue;
    const auto [before, after, ratio] = std::ranges::max(some, {}, size_of_change<VerdictChange>);
    parts.push_back(fmt::format("{} {} in {} ({}{}, from {} to {})", lowers ? "lowers" : "raises",
                                parts.empty() ? cost : "it", counted(std::ssize(some), "case"),
                                some.size() > 1 ? "most in " : "",
                                staged.name_of_case(*after.subject), ratio_text(before.ratio.value),
                                ratio_text(after.ratio.value)));
  }
  return parts.empty() ? fmt::format("leaves {} about the same", cost) : listed(parts);
}

bool share_a_ratio(const StagedRun& a, const StagedRun& b, Stage stage) {
  return std::ranges::any_of(a.at(stage),
                             [&](auto& each) { return b.at(stage).contains(each.first); });
}

std::string version_sentence(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  const Context& context = lead.run->context();
  const auto older = std::ranges::find_if(staged.runs, [&](const StagedRun& run) {
    return run.run->context().device.name == context.device.name &&
           run.run->context().kokkos_version != context.kokkos_version &&
           (share_a_ratio(lead, run, Stage::as_written) || share_a_ratio(lead, run, Stage::tuned));
  });
  if (older == staged.runs.end())
    return "To see what the Kokkos version changes, add a run with another version on this GPU.";
  Names parts;
  for (const auto& [stage, basis, cost] :
       {std::tuple{Stage::as_written, Basis::as_written, "a first port's cost"},
        {Stage::tuned, Basis::best, "the tuned cost"}}) {
    if (share_a_ratio(lead, *older, stage))
      parts.push_back(moves_text(staged, moves(*older->run, *lead.run, basis), cost));
  }
  return fmt::format("Going from Kokkos {} to {} {}.", older->name, lead.name,
                     join(parts, "; it "));
}

}  // namespace

Names answer(const StagedStudy& staged) {
  return non_empty(
      {first_port_sentence(staged), remainder_sentence(staged), version_sentence(staged)});
}

}  // namespace study
