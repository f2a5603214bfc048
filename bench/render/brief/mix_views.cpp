// The projections for a team's own programs.
#include <algorithm>

#include "bench/analysis/brief/projection.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/brief/brief.hpp"
#include "bench/render/document.hpp"

namespace study {
namespace {

constexpr std::size_t most_parts = 40;
constexpr std::size_t most_mixes = 12;

// "1.27x (1.02 to 2.81)"
std::string estimate_text(const Estimate& estimate) {
  const auto number = [](double ratio) { return replaced(ratio_text(ratio), "x", ""); };
  return fmt::format("{} ({} to {})", ratio_text(estimate.value), number(estimate.low),
                     number(estimate.high));
}

// A run of tuned variants alone has no first port to go by.
Stage first_stage(const Mix& mix, const StagedRun& run) {
  return project(mix, run, Stage::as_written) ? Stage::as_written : Stage::tuned;
}

std::optional<Projection> first_projection(const Mix& mix, const StagedRun& run) {
  return project(mix, run, first_stage(mix, run));
}

Table projection_table(const Mix& mix, const StagedStudy& staged, const TraceAnalyses* others) {
  Table table{{"Kokkos"}, "lrrrrr"};
  const auto stages = {Stage::as_written, Stage::with_rules, Stage::tuned};
  append(table.header, mapped(stages, stage_title));
  append(table.header, {"measured", "not covered"});
  const auto of_lead = first_projection(mix, staged.runs.front());
  for (const StagedRun& run : staged.runs) {
    const auto first = first_projection(mix, run);
    if (!first) continue;
    Names& cells = table.rows.emplace_back(Names{run.name});
    for (const Stage stage : stages) {
      const auto projection = project(mix, run, stage);
      cells.push_back(projection ? estimate_text(projection->whole) : "");
    }
    const auto measured = measured_slowdown(mix, run, others);
    // The leading run's share stands in the sentence below the table.
    const bool differs = !of_lead || of_lead->uncovered != first->uncovered;
    append(cells,
           {measured ? ratio_text(*measured) : "", differs ? percent_text(first->uncovered) : ""});
  }
  return table;
}

std::string uncovered_sentence(const Mix& mix, const StagedRun& lead) {
  const Stage stage = first_stage(mix, lead);
  const auto projection = project(mix, lead, stage);
  if (!projection) return "";
  Names names;
  for (const MixPart& part : mix.parts) {
    if (part.share > 0 && !estimate_part(part, lead, stage))
      names.push_back(shortened(part.name, 40));
  }
  if (names.empty()) return "A workload stands for all of it, so 0% is not covered.";
  return fmt::format("No workload stands for {} of it ({}), which counts as unchanged.",
                     percent_text(projection->uncovered), listed(names, 2));
}

bool has_wide_range(const Mix& mix, const StagedStudy& staged) {
  return std::ranges::any_of(staged.runs, [&](const StagedRun& run) {
    const auto projection = project(mix, run, Stage::as_written);
    return projection && projection->whole.value > 1.5 * projection->whole.low;
  });
}

Document projection_document(const Mix& mix, const StagedStudy& staged,
                             const TraceAnalyses* others) {
  const Heading heading{"The whole program, projected: " + shortened(mix.name, 60)};
  const Table table = projection_table(mix, staged, others);
  if (table.rows.empty())
    return {heading, paragraph("No workload with a ratio stands for any of it, so 100% is not "
                               "covered, and there is no projection.")};
  const StagedRun& lead = staged.runs.front();
  Names sentences{fmt::format("From {}.", mix.origin), uncovered_sentence(mix, lead)};
  if (const auto against_tuned = project(mix, lead, Stage::against_tuned))
    sentences.push_back(fmt::format("If that CUDA is already tuned, a first port takes {}.",
                                    estimate_text(against_tuned->whole)));
  const Names rules = mapped(rules_that_matter(mix, staged),
                             [](std::size_t rank) { return std::to_string(rank + 1); });
  if (!rules.empty())
    sentences.push_back(fmt::format("It gains most from {} {}.",
                                    rules.size() == 1 ? "rule" : "rules",
                                    listed(at_most(3, rules))));
  if (mix.trace != nullptr) {
    const std::string& gpu = mix.trace->trace.programs.front().main_process().gpu.name;
    if (gpu != lead.run->context().device.name)
      sentences.push_back(fmt::format("It was traced on another GPU, {}.", shortened(gpu, 60)));
  }
  sentences.emplace_back("The ranges are a model's, not measured.");
  if (mix.trace == nullptr && has_wide_range(mix, staged))
    sentences.emplace_back(
        "Kernels that do more for each thread than these workloads land near the low end; a trace "
        "shows whether yours do.");
  return {heading, table, Lines{{join(non_empty(sentences), " ")}}};
}

Table parts_table(const Mix& mix, const StagedStudy& staged) {
  Table table{{"part", "share", "stood for by"}, "lrl" + std::string(staged.runs.size(), 'r')};
  for (const StagedRun& run : staged.runs) table.header.push_back("as written with " + run.name);
  for (const MixPart& part : at_most(most_parts, mix.parts)) {
    const Names ways = mapped(part.stand_ins, [](const std::vector<Case>& cases) {
      Names workloads;
      for (const Case& of : cases) add_once(workloads, of.kernel);
      return workloads.empty() ? "a workload that did not run" : join(workloads, ", ");
    });
    Names& cells =
        table.rows.emplace_back(Names{shortened(part.name, 60), fixed(100 * part.share, 1) + "%",
                                      ways.empty() ? "none" : join(ways, "; or ")});
    for (const StagedRun& run : staged.runs) {
      const auto estimate = estimate_part(part, run, Stage::as_written);
      cells.push_back(estimate ? estimate_text(*estimate) : "");
    }
  }
  return table;
}

}  // namespace

Document mix_summary(const StagedStudy& staged, const TeamPrograms& programs) {
  if (!programs.mixes.empty())
    return projection_document(programs.mixes.front(), staged, programs.traces);
  return {Heading{"Your own program"},
          paragraph("To project its slowdown, give the report a trace of it on a GPU, or its mix "
                    "of workloads with --mix.")};
}

Document mix_details(const StagedStudy& staged, const TeamPrograms& programs) {
  Document document;
  for (const Mix& mix : at_most(most_mixes, programs.mixes)) {
    // The brief has projected the first.
    append(document, document.empty() ? Document{Heading{"The parts of " + shortened(mix.name, 60)}}
                                      : projection_document(mix, staged, nullptr));
    document.emplace_back(parts_table(mix, staged));
    if (mix.parts.size() > most_parts)
      document.emplace_back(
          paragraph("These are {} of its {} parts.", most_parts, mix.parts.size()));
  }
  return document;
}

}  // namespace study
