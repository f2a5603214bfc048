// The tables of single published files: other sizes, the survey and the experiments.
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

Table beyond_table(const std::string& title, const Verdicts& beyond) {
  Table table{{title, "cases", "ratio", "worst case"}, "lrrl"};
  for (const Verdicts& group : grouped(beyond, [](auto& each) { return each.subject->of.kernel; }))
    table.rows.push_back({group.front().subject->of.kernel, std::to_string(group.size()),
                          range_text(mapped(group, value_of)),
                          case_text(std::ranges::max(group, {}, value_of).subject->of)});
  return table;
}

}  // namespace

std::string ratio_cell(const MeasuredCase& measured, Basis basis) {
  const auto verdict = verdict_on(basis, measured.verdicts);
  return verdict ? ratio_text(value_of(*verdict)) : "";
}

std::string best_native_cell(const MeasuredCase& measured) {
  const Row& row = *fastest(measured.rows, Impl::native);
  const auto share = ceiling_share(row, measured.context());
  const std::string time = time_text(median_us(row));
  if (row.compute_bound && share < 0.5)
    return fmt::format("{}, {} TFLOP/s", time, rounded(gflops(row) / 1e3));
  return share ? fmt::format("{}, {} of {}", time, percent_text(*share), name_of(row.ceiling))
               : time;
}

std::string vendor_cell(const MeasuredCase& measured) {
  const auto& verdict = measured.against_vendor;
  return verdict ? fmt::format("{} {}", ratio_text(value_of(*verdict)), verdict->baseline->variant)
                 : "";
}

std::string run_output(const Names& path) {
  return fmt::format("```\n{}```\n", render(study_of(path).files.front()->results, Format::table));
}

std::string conclusion_text(const Names& path) {
  return as_markdown({Lines{study_of(path).files.front()->results.conclusion}});
}

std::string cases_table(const Names& paths) {
  Table table{{"case", "as written", "like for like", "best", "best native", "native / vendor"},
              "lrrrll"};
  for (const MeasuredCase* each : cases_in(paths))
    table.rows.push_back({case_text(each->of()), ratio_cell(*each, Basis::as_written),
                          ratio_cell(*each, Basis::like_for_like), ratio_cell(*each, Basis::best),
                          best_native_cell(*each), vendor_cell(*each)});
  return as_markdown({table});
}

std::string survey_tables(const Names& paths) {
  const auto cases = cases_in(paths);
  Verdicts kokkos;
  Verdicts vendor;
  for (const MeasuredCase* each : cases) {
    const Row* native = fastest(each->rows, Impl::native);
    if (native == nullptr || median_us(*native) <= shortest_summarised_us) continue;
    if (const auto best = verdict_on(Basis::best, each->verdicts)) kokkos.push_back(*best);
    if (const auto& against = each->against_vendor) vendor.push_back(*against);
  }
  Table summary{{"ratio", "cases", "median", "within the aim"}, "lrrl"};
  Document beyond;
  for (const auto& [name, verdicts, aim] : {std::tuple{"best native / vendor", vendor, 1.1},
                                            {"best Kokkos / best native", kokkos, 1.05}}) {
    const auto over = all_where(verdicts, [aim = aim](auto& each) { return value_of(each) > aim; });
    summary.rows.push_back(
        {name, std::to_string(verdicts.size()), ratio_text(median(mapped(verdicts, value_of))),
         fmt::format("{} are at most {:g}x", verdicts.size() - over.size(), aim)});
    beyond.emplace_back(beyond_table(fmt::format("{} is over {:g}x in", name, aim), over));
  }
  return fmt::format(
      "It has {} cases. The tables count those in which best native takes over {:g} "
      "us.\n\n{}\n{}",
      cases.size(), shortest_summarised_us, as_markdown({summary}), as_markdown(beyond));
}

}  // namespace study::doc_tables
