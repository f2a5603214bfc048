// The results file, with what the analysis derives from it.
#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/suite/measured_case.hpp"
#include "bench/base/lists.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/render.hpp"
#include "bench/results/suite/writing.hpp"

namespace study {

std::string render_json(const Results& results) {
  Derived derived{[&](const Row& row) { return mapped(diagnose(row, results.context), in_words); }};
  const auto as_stored = [](const Verdict& verdict) -> Derived::Verdict {
    return {name_of(verdict.basis), verdict.ratio,    name_of(verdict.outcome),
            verdict.subject,        verdict.baseline, verdict.caveats};
  };
  for (const MeasuredCase& measured : measured_cases(results)) {
    for (const Verdict& verdict : measured.verdicts) derived.verdicts.push_back(as_stored(verdict));
    append(derived.twin_verdicts, mapped(measured.twins, as_stored));
    if (const auto& vendor = measured.against_vendor)
      derived.vendor_verdicts.push_back(as_stored(*vendor));
  }
  return results_text(results, derived);
}

}  // namespace study
