#include "bench/analysis/suite/key_rows.hpp"

#include <set>

#include "bench/analysis/suite/explanation.hpp"
#include "bench/analysis/suite/measured_case.hpp"

namespace study {

Rows rows_behind_conclusions(const Results& results) {
  std::set<const Row*> rows;
  for (const MeasuredCase& measured : measured_cases(results)) {
    std::vector<Verdict> verdicts = measured.verdicts;
    if (measured.against_vendor) verdicts.push_back(*measured.against_vendor);
    if (const Verdict* highest = measured.highest_twins()) verdicts.push_back(*highest);
    for (const Verdict& verdict : verdicts) rows.insert({verdict.subject, verdict.baseline});
    const Explanation explanation = explain(measured.rows, results.context.margin_percent);
    for (const Step& step : explanation.steps)
      rows.insert({step.from, step.to, control_of(*step.from, measured.rows)});
    for (const Fix& fix : explanation.fixes) rows.insert(fix.row);
  }
  std::erase_if(rows,
                [](const Row* row) { return row == nullptr || row->backend != Backend::cuda; });
  return {rows.begin(), rows.end()};
}

}  // namespace study
