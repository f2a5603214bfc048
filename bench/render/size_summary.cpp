#include "bench/render/size_summary.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// In a shorter case, the cost of a launch hides that of the kernel.
constexpr double shortest_summarised_us = 50;

using Cases = std::vector<const MeasuredCase*>;

void add_ratio(Table& table, const std::string& workload, const std::string& name,
               const std::vector<Verdict>& verdicts) {
  if (verdicts.empty()) return;
  const auto value = [](const Verdict& verdict) { return verdict.ratio.value; };
  const Verdict& worst = *std::ranges::max_element(verdicts, {}, value);
  const auto doubtful = std::ranges::count_if(verdicts, [](auto& v) { return !v.caveats.empty(); });
  table.rows.push_back({workload, name, std::to_string(verdicts.size()),
                        fixed(median(mapped(verdicts, value)), 3), fixed(value(worst), 3),
                        case_text(worst.subject->of),
                        doubtful > 0 ? std::to_string(doubtful) : ""});
}

void add_ratios(Table& table, const std::string& workload, const Cases& cases) {
  std::map<Basis, std::vector<Verdict>> by_basis;
  std::vector<Verdict> against_vendor;
  for (const MeasuredCase* each : cases) {
    for (const Verdict& verdict : each->verdicts) by_basis[verdict.basis].push_back(verdict);
    if (const auto& vendor = each->against_vendor) against_vendor.push_back(*vendor);
  }
  for (const auto& [basis, verdicts] : by_basis)
    add_ratio(table, workload, name_of(basis), verdicts);
  add_ratio(table, workload, "native / vendor", against_vendor);
}

bool has_ratio(const MeasuredCase* measured) {
  return !measured->verdicts.empty() || measured->against_vendor;
}

bool is_long_enough(const MeasuredCase* measured) {
  const Row* native = fastest(measured->rows, Impl::native);
  return native != nullptr && median_us(*native) > shortest_summarised_us;
}

Document document_of(const std::string& heading, const Cases& cases) {
  Table table{{"workload", "time ratio", "cases", "median", "worst", "worst case", "with a caveat"},
              "llrrrlr"};
  std::vector<Cases> summarised;
  Index too_short = 0;
  for (const Cases& of_workload :
       grouped(all_where(cases, has_ratio), [](auto* each) { return each->of().kernel; })) {
    if (grouped(of_workload, [](auto* each) { return each->of().size; }).size() < 3) continue;
    const Cases kept = all_where(of_workload, is_long_enough);
    too_short += std::ssize(of_workload) - std::ssize(kept);
    add_ratios(table, of_workload.front()->of().kernel, kept);
    if (!kept.empty()) summarised.push_back(kept);
  }
  if (summarised.empty()) return {};
  if (summarised.size() > 1) add_ratios(table, "all of these", chained(summarised));
  Document document{Heading{heading}, table};
  if (too_short > 0)
    document.emplace_back(
        paragraph("This leaves out {} in which best native took {:.0f} us or less.",
                  counted(too_short, "case"), shortest_summarised_us));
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
