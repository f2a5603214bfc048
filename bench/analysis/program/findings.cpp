#include "bench/analysis/program/findings.hpp"

#include <algorithm>

#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"

namespace study {
namespace {

constexpr double least_saving_share = 0.02;
constexpr double least_share_without_estimate = 0.05;
constexpr double least_time_us = 1000;

bool is_worthwhile(const Finding& finding, double working_us) {
  if (finding.symptom == Symptom::checked_build) return true;
  const double share = finding.saving_us ? least_saving_share : least_share_without_estimate;
  return finding.saving_us.value_or(finding.covers_us) >=
         std::max(least_time_us, share * working_us);
}

}  // namespace

RankedFindings ranked_findings(const Program& program, double whole_us, const NativeTwins& twins) {
  FindingList all = kernel_findings(program, twins);
  append(all, diagnose(program));
  RankedFindings ranked;
  const auto rank = [&](FindingList findings) {
    std::ranges::stable_sort(findings, std::greater{}, [](const Finding& finding) {
      return std::pair(finding.saving_us, finding.covers_us);
    });
    for (Finding& finding : findings) {
      const auto kernel = std::ranges::find(program.work.kernels, finding.kernel, &Kernel::name);
      if (kernel != program.work.kernels.end()) finding.source = kernel->source;
      (is_worthwhile(finding, whole_us) ? ranked.worthwhile : ranked.minor).push_back(finding);
    }
  };
  rank(all);
  rank(unexplained(program, ranked.worthwhile));
  return ranked;
}

}  // namespace study
