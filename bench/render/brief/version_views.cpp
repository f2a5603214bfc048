// What the Kokkos version changes.
#include <algorithm>

#include "bench/analysis/gates/comparison.hpp"
#include "bench/analysis/suite/faithful_port.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/brief/brief.hpp"

namespace study {
namespace {

constexpr double notable_move = 1.1;

// The ratios on one basis that an upgrade moves, by more than separate runs do. A trap is no cost
// of a port, so it is left out.
std::vector<VerdictChange> moves(const Run& older, const Run& newer, Basis basis) {
  return all_where(compare_verdicts(older.cases, newer.cases), [&](const VerdictChange& each) {
    const bool is_trap =
        basis == Basis::as_written && has_trap(*newer.find(each.after.subject->of));
    return each.after.basis == basis && !is_trap && is_real(each.ratio) &&
           size_of_change(each) >= std::log(notable_move);
  });
}

// "lowers the best ratio in 2 cases (most in CASE, from 1.30x to 1.00x) and raises it in 1 ..."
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

}  // namespace

std::string version_sentence(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  const Context& context = lead.run->context();
  const auto older = std::ranges::find_if(staged.runs, [&](const StagedRun& run) {
    return run.run->context().device.name == context.device.name &&
           run.run->context().kokkos_version != context.kokkos_version &&
           (share_a_ratio(lead, run, Stage::faithful_port) ||
            share_a_ratio(lead, run, Stage::best));
  });
  if (older == staged.runs.end())
    return "To see what the Kokkos version changes, add a run with another version on this GPU.";
  Names parts;
  for (const auto& [stage, basis, cost] :
       {std::tuple{Stage::faithful_port, Basis::as_written, "the as-written ratio"},
        {Stage::best, Basis::best, "the best ratio"}}) {
    if (share_a_ratio(lead, *older, stage))
      parts.push_back(moves_text(staged, moves(*older->run, *lead.run, basis), cost));
  }
  return fmt::format("Going from Kokkos {} to {} {}.", older->name, lead.name,
                     join(parts, "; it "));
}

Table stages_table(const StagedStudy& staged, const std::vector<Stage>& stages) {
  Table table{{"Kokkos / CUDA", "Kokkos", "median", "worst", "worst case", "which is"}, "llrrll"};
  for (const Stage stage : stages) {
    for (const StagedRun& run : staged.runs) {
      const auto summary = summarise(run, stage);
      if (!summary) continue;
      const StageRatio& worst = *summary->worst.front();
      table.rows.push_back({name_of(stage), run.name, ratio_text(summary->median),
                            ratio_text(worst.ratio.value), staged.name_of_case(*worst.kokkos),
                            title_of(staged, *worst.kokkos)});
    }
  }
  return table;
}

}  // namespace study
