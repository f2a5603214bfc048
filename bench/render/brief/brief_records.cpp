#include "bench/render/brief/brief_records.hpp"

#include <algorithm>

#include "bench/analysis/brief/on_cpu.hpp"
#include "bench/analysis/brief/projection.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"

namespace study {
namespace {

Names platform_cells(const Run& run) {
  return {run.context().device.name, run.context().kokkos_version, run.context().note};
}

Table stage_records(const StagedStudy& staged, Format format) {
  Table records = case_records(
      "device,kokkos_version,note,stage,ratio,ci_low,ci_high,kokkos,native,rules,caveats",
      "llllrrrlllj");
  for (const StagedRun& run : staged.runs) {
    for (const auto& [of, measured] : run.run->cases) {
      for (const Stage stage : all_stages) {
        const StageRatio* found = run.find(stage, of);
        if (found == nullptr) continue;
        const Caveats caveats = measured.caveats_on(*found->kokkos, *found->native);
        add_record(records, of,
                   {platform_cells(*run.run),
                    {name_of(stage)},
                    ratio_cells(found->ratio),
                    {row_text(*found->kokkos), row_text(*found->native),
                     join(found->followed, "; "), caveats_cell(caveats, format)}},
                   format);
      }
    }
  }
  return records;
}

Table rule_records(const StagedStudy& staged, Format format) {
  Table records = case_records(
      "device,kokkos_version,note,rule,kind,applies_to,before,after,gain,ci_low,ci_high,cuda_gain",
      "llllllllrrrr");
  const RankedRules& rules = staged.rules;
  for (const auto& [kind, list] : {std::pair{"rule", &rules.worthwhile},
                                   {"general-advice", &rules.general},
                                   {"not-worth-doing", &rules.not_worthwhile}}) {
    for (const CodingRule& rule : *list) {
      for (const Run& run : staged.study->runs) {
        const auto place = std::ranges::find(staged.runs, &run, &StagedRun::run);
        for (const Gain& gain : place == staged.runs.end()
                                    ? gains_of(rule.advice, run)
                                    : rule.by_run.at(place - staged.runs.begin()))
          add_record(
              records, gain.after->of,
              {platform_cells(run),
               {rule.advice, kind, rule.applies_to, row_text(*gain.before), row_text(*gain.after)},
               ratio_cells(gain.ratio),
               {gain.in_cuda ? number_cell(*gain.in_cuda) : ""}},
              format);
      }
    }
  }
  return records;
}

Table cpu_records(const StagedStudy& staged, Format format) {
  Table records = case_records(
      "device,kokkos_version,note,gpu_tuned,first_port_on_gpu,first_port_on_cpu,gpu_tuned_on_gpu,"
      "gpu_tuned_on_cpu,near_cache",
      "llllrrrrj");
  const auto both = on_cpu(staged);
  if (!both) throw BadInput("--records cpu needs a run on a CPU and one with ratios on a GPU");
  for (const auto& [port, tuned, gpu, cpu, near_cache] : both->cases)
    add_record(records, port->of,
               {platform_cells(*both->run),
                {tuned},
                mapped(std::array{gpu.first_port, cpu.first_port, gpu.gpu_tuned, cpu.gpu_tuned},
                       number_cell),
                {near_cache ? "true" : "false"}},
               format);
  return records;
}

Table projection_records(const StagedStudy& staged, const std::vector<Mix>& mixes) {
  if (mixes.empty())
    throw BadInput("--records projection needs --mix, or a trace of a program on a GPU");
  Table records{split("mix,device,kokkos_version,note,stage,ratio,low,high,uncovered_share", ","),
                "lllllrrrr"};
  for (const Mix& mix : mixes) {
    for (const StagedRun& run : staged.runs) {
      for (const Stage stage : all_stages) {
        const auto projection = project(mix, run, stage);
        if (!projection) continue;
        const auto [value, low, high] = projection->whole;
        records.rows.push_back(chained<std::string>(
            {{mix.name},
             platform_cells(*run.run),
             {name_of(stage)},
             mapped(std::array{value, low, high, projection->uncovered}, number_cell)}));
      }
    }
  }
  return records;
}

}  // namespace

Table brief_records(BriefRecords which, const Study& study, const TeamPrograms& programs,
                    Format format) {
  const StagedStudy all = staged(study, study.runs.size());
  if (which == BriefRecords::stages) return stage_records(all, format);
  if (which == BriefRecords::rules) return rule_records(all, format);
  if (which == BriefRecords::cpu) return cpu_records(all, format);
  return projection_records(all, programs.mixes);
}

}  // namespace study
