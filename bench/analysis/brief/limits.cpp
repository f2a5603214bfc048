#include "bench/analysis/brief/limits.hpp"

#include <algorithm>

#include "bench/analysis/gates/comparison.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t most_named = 3;

Names case_caveats(const StagedStudy& staged) {
  std::vector<CaveatOn> caveats;
  for (const StagedRun& run : staged.runs) {
    for (const auto& [of, measured] : run.run->cases) {
      const std::string name =
          staged.study->names.at(of) + (staged.runs.size() > 1 ? " with " + run.name : "");
      for (const Caveat& caveat : measured.own_caveats()) caveats.push_back({caveat, name});
    }
  }
  return sentences_by_kind(caveats);
}

Names notes(const StagedStudy& staged) {
  Names sentences;
  for (const StagedRun& run : staged.runs) {
    const Context& context = run.run->context();
    if (!context.note.empty())
      add_once(sentences, fmt::format("{}*: {}.", shortened(context.kokkos_version, 40),
                                      shortened(context.note, 200)));
  }
  return sentences;
}

std::string unlike_runs(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  Names other_cases;
  Names other_code;
  for (const StagedRun& each : staged.runs) {
    if (each.cases() != lead.cases()) other_cases.push_back(each.name);
    if (each.run->context().build.commit != lead.run->context().build.commit)
      other_code.push_back(each.name);
  }
  Names sentences;
  if (!other_cases.empty())
    sentences.push_back(fmt::format("{} ran other cases than {}, so the medians do not compare.",
                                    listed(other_cases), lead.name));
  if (!other_code.empty())
    sentences.push_back(fmt::format("{} ran another commit, so a variant's code may differ too.",
                                    listed(other_code)));
  if (staged.runs_left_out > 0)
    sentences.push_back(fmt::format("The brief leaves out {}, which the detail has.",
                                    counted(static_cast<Index>(staged.runs_left_out), "run")));
  return join(sentences, " ");
}

// `sentence` has one place, for the names of the leading run's cases that pass the test.
std::string about_cases(const StagedStudy& staged, fmt::format_string<std::string> sentence,
                        const auto& test) {
  Names names;
  for (const auto& [of, measured] : staged.runs.front().run->cases) {
    if (test(measured)) names.push_back(staged.study->names.at(of));
  }
  return names.empty() ? "" : fmt::format(sentence, listed(names, most_named));
}

}  // namespace

Names limits_of_answer(const StagedStudy& staged) {
  const StagedRun& lead = staged.runs.front();
  Names sentences = case_caveats(staged);
  append(sentences, notes(staged));
  sentences.push_back(unlike_runs(staged));
  sentences.push_back(
      about_cases(staged, "In {}, a rule puts Kokkos ahead by a change that CUDA did not get.",
                  [&](const MeasuredCase& measured) {
                    const StageRatio* after = lead.find(Stage::with_rules, measured.of());
                    return after != nullptr && !after->followed.empty() &&
                           after->kokkos->twin != after->native->variant &&
                           after->ratio.value < 1 / least_gain_of_a_rule;
                  }));
  sentences.push_back(
      about_cases(staged, "The host sets the pace in {}, so those ratios vary between machines.",
                  [](const MeasuredCase& measured) { return is_host_paced(measured.rows); }));
  if (std::ranges::none_of(lead.run->cases,
                           [](auto& each) { return !!each.second.against_vendor; }))
    sentences.emplace_back("No vendor's library ran, so weak CUDA code could go unnoticed.");
  sentences.emplace_back("The ratios hold for the sizes that ran; a survey tries others.");
  return non_empty(sentences);
}

}  // namespace study
