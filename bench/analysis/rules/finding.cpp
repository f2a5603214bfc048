#include "bench/analysis/rules/finding.hpp"

#include "bench/base/lists.hpp"

namespace study {

Finding joined(FindingList alike, const Program& program) {
  std::ranges::stable_sort(alike, std::greater{}, [](const Finding& each) {
    return std::pair(each.saving_us, each.covers_us);
  });
  Finding sum = alike.front();
  sum.figures["kernels"] = static_cast<double>(alike.size());
  sum.figures["launches"] = sum.covers_us = 0;
  sum.saving_us.reset();
  sum.bases.clear();
  sum.kernels = mapped(alike, &Finding::kernel);
  for (const Finding& each : alike) {
    sum.figures["launches"] += each.figures.at("launches");
    sum.covers_us += program.on_the_clock(each.covers_us);
    if (!each.saving_us) continue;
    sum.saving_us = sum.saving_us.value_or(0) + program.on_the_clock(*each.saving_us);
    add_once(sum.bases, each.bases.front());
  }
  if (sum.bases.empty())
    sum.bases = {sum.symptom == Symptom::unexplained ? SavingBasis::cause_unknown
                                                     : SavingBasis::not_shown};
  return sum;
}

}  // namespace study
