#include "bench/analysis/suite/over_sizes.hpp"

#include <algorithm>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Cases = std::vector<const MeasuredCase*>;

template <class VerdictOf>
void add_ratio(SizeSummary& summary, const std::string& workload, const std::string& name,
               const Cases& cases, const VerdictOf& verdict_of) {
  Cases judged;
  std::vector<double> values;
  std::size_t with_caveats = 0;
  for (const MeasuredCase* each : cases) {
    if (const auto verdict = verdict_of(*each)) {
      judged.push_back(each);
      values.push_back(verdict->ratio.value);
      with_caveats += verdict->caveats.empty() ? 0 : 1;
    }
  }
  if (judged.empty()) return;
  const auto worst = std::ranges::max_element(values);
  summary.ratios.push_back({workload, name, values.size(), median(values), *worst,
                            judged[worst - values.begin()], with_caveats});
}

void add_ratios(SizeSummary& summary, const std::string& workload, const Cases& cases) {
  for (const Basis basis : {Basis::as_written, Basis::like_for_like, Basis::best})
    add_ratio(summary, workload, name_of(basis), cases,
              [=](const MeasuredCase& each) { return verdict_on(basis, each.verdicts); });
  add_ratio(summary, workload, "native / vendor", cases,
            [](const MeasuredCase& each) { return each.against_vendor; });
}

bool has_ratio(const MeasuredCase* measured) {
  return !measured->verdicts.empty() || measured->against_vendor;
}

bool is_long_enough(const MeasuredCase* measured) {
  const Row* native = fastest(measured->rows, Impl::native);
  return native != nullptr && median_us(*native) > shortest_summarised_us;
}

}  // namespace

SizeSummary summarise_sizes(const Cases& cases) {
  SizeSummary summary;
  Cases all;
  int workloads = 0;
  for (const Cases& of_workload :
       grouped(all_where(cases, has_ratio), [](auto* each) { return each->of().kernel; })) {
    std::set<Extents> sizes;
    for (const MeasuredCase* each : of_workload) sizes.insert(each->of().size);
    if (sizes.size() < 3) continue;
    const Cases kept = all_where(of_workload, is_long_enough);
    summary.too_short += of_workload.size() - kept.size();
    add_ratios(summary, of_workload.front()->of().kernel, kept);
    append(all, kept);
    workloads += kept.empty() ? 0 : 1;
  }
  if (workloads > 1) add_ratios(summary, "", all);
  return summary;
}

}  // namespace study
