#include "bench/render/size_summary.hpp"

#include "bench/analysis/suite/over_sizes.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"

namespace study {
namespace {

Document document_of(const std::string& heading, const std::vector<const MeasuredCase*>& cases) {
  const SizeSummary summary = summarise_sizes(cases);
  if (summary.ratios.empty()) return {};
  Table table{{"workload", "time ratio", "cases", "median", "worst", "worst case", "with a caveat"},
              "llrrrlr"};
  for (const RatioOverSizes& each : summary.ratios)
    table.rows.push_back({each.workload.empty() ? "all of these" : each.workload, each.ratio,
                          std::to_string(each.cases), fixed(each.median, 3), fixed(each.worst, 3),
                          case_text(each.worst_case->of()),
                          each.with_caveats > 0 ? std::to_string(each.with_caveats) : ""});
  Document document{Heading{heading}, table};
  if (summary.too_short > 0)
    document.emplace_back(paragraph(
        "This leaves out {} in which best native took {:.0f} us or less.",
        counted(static_cast<long long>(summary.too_short), "case"), shortest_summarised_us));
  return document;
}

}  // namespace

Document size_summary_document(const std::vector<MeasuredCase>& cases) {
  return document_of("Over all sizes", mapped(cases, [](const auto& each) { return &each; }));
}

Document size_summary_document(const Run& run) {
  return document_of("Over all sizes: " + run.label,
                     mapped(run.cases, [](const auto& each) { return &each.second; }));
}

}  // namespace study
