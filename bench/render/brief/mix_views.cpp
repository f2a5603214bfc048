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

// "1.07x (1.02 to 1.21)", or "1.02x to 2.81x"
std::string estimate_text(const Estimate& estimate) {
  if (estimate.is_wide()) return range_text({estimate.low, estimate.high});
  const auto number = [](double ratio) { return replaced(ratio_text(ratio), "x", ""); };
  return fmt::format("{} ({} to {})", ratio_text(estimate.value), number(estimate.low),
                     number(estimate.high));
}

// A run of tuned variants alone has no first port to go by.
Stage first_stage(const Mix& mix, const StagedRun& run) {
  return project(mix, run, Stage::faithful_port) ? Stage::faithful_port : Stage::best;
}

std::optional<Projection> first_projection(const Mix& mix, const StagedRun& run) {
  return project(mix, run, first_stage(mix, run));
}

Table projection_table(const Mix& mix, const StagedStudy& staged, const TraceAnalyses* others) {
  Table table{{"Kokkos"}, "lrrrrr"};
  append(table.header, mapped(fair_stages, name_of<Stage>));
  append(table.header, {"measured", "not covered"});
  const auto of_lead = first_projection(mix, staged.runs.front());
  for (const StagedRun& run : staged.runs) {
    const auto first = first_projection(mix, run);
    if (!first) continue;
    Names& cells = table.rows.emplace_back(Names{run.name});
    for (const Stage stage : fair_stages) {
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
  if (names.empty()) return "";
  return fmt::format("{} of the time ({}) is like no workload, and is assumed not to change.",
                     percent_text(projection->uncovered), listed(names, 2));
}

// What a team must find out to narrow a wide range.
std::string deciding_sentence(const Mix& mix, const StagedRun& lead) {
  const Stage stage = first_stage(mix, lead);
  const auto projection = project(mix, lead, stage);
  if (!projection || !projection->whole.is_wide()) return "";
  const auto parts = at_most(3, deciding_parts(mix, lead, stage));
  const bool has_two_ways =
      std::ranges::any_of(parts, [](const MixPart* part) { return part->stand_ins.size() > 1; });
  return fmt::format(
      "That range is too wide for one figure. It depends most on {}: {}.",
      listed(mapped(parts, [](const MixPart* part) { return shortened(part->name, 40); })),
      has_two_ways           ? "on whether the port uses a RangePolicy or an MDRangePolicy"
      : mix.trace == nullptr ? "on how much work each thread does, which a trace would show"
                             : "on how much of Kokkos's cost hides behind a thread's own work");
}

std::string measured_sentence(const Mix& mix) {
  if (mix.trace == nullptr || !mix.trace->derived.verdict) return "";
  const Ratio& ratio = mix.trace->derived.verdict->ratio;
  return fmt::format(
      "As traced with Kokkos {}{}, its Kokkos version takes {} the time of its CUDA version.",
      shortened(mix.trace->trace.programs.back().main_process().kokkos_version, 40),
      aside(shortened(mix.trace->trace.context.note, 80)), ratio_text(ratio.value));
}

std::string projected_sentence(const Mix& mix, const StagedRun& lead) {
  const auto port = first_projection(mix, lead);
  if (!port)
    return "None of its kernels is like a workload that has a ratio, so there is no projection.";
  const auto with_rules = project(mix, lead, Stage::with_rules);
  return fmt::format(
      "With Kokkos {}, {} of {} is projected at {}{}.", lead.name,
      with_rules ? "a faithful port" : "a tuned port",
      mix.is_of_a_loop()     ? "its time loop"
      : mix.trace == nullptr ? "it"
                             : "its whole run",
      estimate_text(port->whole),
      with_rules ? fmt::format(", and with the rules at {}", estimate_text(with_rules->whole))
                 : "");
}

std::string rules_sentence(const Mix& mix, const StagedStudy& staged) {
  const Names rules = mapped(at_most(3, rules_that_matter(mix, staged)),
                             [](std::size_t rank) { return std::to_string(rank + 1); });
  if (rules.empty()) return "";
  return fmt::format("It gains most from {} {}.", rules.size() == 1 ? "rule" : "rules",
                     listed(rules));
}

std::string other_gpu_sentence(const Mix& mix, const StagedRun& lead) {
  if (mix.trace == nullptr) return "";
  const std::string& gpu = mix.trace->trace.programs.front().main_process().gpu.name;
  if (gpu == lead.run->context().device.name) return "";
  return fmt::format("It was traced on another GPU, {}.", shortened(gpu, 60));
}

Document projection_document(const Mix& mix, const StagedStudy& staged,
                             const TraceAnalyses* others) {
  const StagedRun& lead = staged.runs.front();
  Names sentences{fmt::format("It is projected from {}.", mix.origin),
                  uncovered_sentence(mix, lead), rules_sentence(mix, staged),
                  other_gpu_sentence(mix, lead), "The ranges are a model's, and not measured."};
  if (const auto against_best = project(mix, lead, Stage::against_best))
    sentences.push_back(
        fmt::format("A first port that also drops the tuning of tuned CUDA takes {}.",
                    estimate_text(against_best->whole)));
  return {Heading{"The projection of " + shortened(mix.name, 60)},
          projection_table(mix, staged, others), Lines{{join(non_empty(sentences), " ")}}};
}

Table parts_table(const Mix& mix, const StagedStudy& staged) {
  Table table{{"part", "share", "stood for by"}, "lrl" + std::string(staged.runs.size(), 'r')};
  for (const StagedRun& run : staged.runs)
    table.header.push_back(fmt::format("{} with {}", name_of(Stage::faithful_port), run.name));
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
      const auto estimate = estimate_part(part, run, Stage::faithful_port);
      cells.push_back(estimate ? estimate_text(*estimate) : "");
    }
  }
  return table;
}

}  // namespace

Document mix_summary(const StagedStudy& staged, const TeamPrograms& programs) {
  if (programs.mixes.empty()) return {};
  const Mix& mix = programs.mixes.front();
  const StagedRun& lead = staged.runs.front();
  const Names answer{measured_sentence(mix), projected_sentence(mix, lead),
                     deciding_sentence(mix, lead)};
  const Names remarks{uncovered_sentence(mix, lead), other_gpu_sentence(mix, lead)};
  return {Heading{"Your program: " + shortened(mix.name, 60)},
          Lines{non_empty({join(non_empty(answer), " "), join(non_empty(remarks), " ")})}};
}

Document mix_details(const StagedStudy& staged, const TeamPrograms& programs) {
  Document document;
  for (const Mix& mix : at_most(most_mixes, programs.mixes)) {
    append(document, projection_document(mix, staged, programs.traces));
    document.emplace_back(parts_table(mix, staged));
    if (mix.parts.size() > most_parts)
      document.emplace_back(
          paragraph("These are {} of its {} parts.", most_parts, mix.parts.size()));
  }
  return document;
}

}  // namespace study
