// The tables of single published files: a run's screen, the survey and an experiment.
#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/render/render.hpp"
#include "bench/render/size_summary.hpp"
#include "bench/results/suite/rates.hpp"
#include "setup/doc_tables/tables.hpp"

namespace study::doc_tables {
namespace {

using Verdicts = std::vector<Verdict>;

double value_of(const Verdict& verdict) { return verdict.ratio.value; }

std::vector<const MeasuredCase*> cases_in(const Names& paths) {
  std::vector<const MeasuredCase*> cases;
  for (const Run& run : study_of(paths).runs) {
    for (const auto& [of, measured] : run.cases) cases.push_back(&measured);
  }
  return cases;
}

// "cg (1.23x), launch (1.29x)"
std::string workloads_text(const Verdicts& beyond) {
  return join(mapped(grouped(beyond, [](auto& each) { return each.subject->of.kernel; }),
                     [](const Verdicts& group) {
                       return fmt::format("{} ({})", group.front().subject->of.kernel,
                                          ratio_text(std::ranges::max(mapped(group, value_of))));
                     }),
              ", ");
}

}  // namespace

std::string run_output(const Names& path) {
  return fmt::format("```\n{}```\n", render(study_of(path).files.front()->results, Format::table));
}

std::string conclusion_text(const Names& path) {
  return as_markdown({Lines{study_of(path).files.front()->results.conclusion}});
}

std::string survey_table(const Names& paths) {
  const auto cases = cases_in(paths);
  Verdicts kokkos;
  Verdicts vendor;
  for (const MeasuredCase* each : cases) {
    const Row* native = fastest(each->rows, Impl::native);
    if (native == nullptr || median_us(*native) <= shortest_summarised_us) continue;
    if (const auto best = verdict_on(Basis::best, each->verdicts)) kokkos.push_back(*best);
    if (const auto& against = each->against_vendor) vendor.push_back(*against);
  }
  Table summary{{"ratio", "cases", "median", "close", "the worst of the others"}, "lrrll"};
  for (const auto& [name, verdicts, aim] : {std::tuple{"best native / vendor", vendor, 1.1},
                                            {"best Kokkos / best native", kokkos, 1.05}}) {
    const auto over = all_where(verdicts, [aim = aim](auto& each) { return value_of(each) > aim; });
    summary.rows.push_back({name, std::to_string(verdicts.size()),
                            ratio_text(median(mapped(verdicts, value_of))),
                            fmt::format("{} are at most {:g}x", verdicts.size() - over.size(), aim),
                            workloads_text(over)});
  }
  return as_markdown({summary});
}

}  // namespace study::doc_tables
