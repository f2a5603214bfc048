#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"

namespace study {

FindingList host_results(const Program& program) {
  if (!program.used_gpu()) return {};
  OperationGroup results;
  for (const auto kind : {OperationKind::reduction, OperationKind::deep_copy}) {
    for (const auto& [operations, remedy] : in_the_loop(program, kind)) {
      if (!remedy.call.empty()) continue;
      results.remedy = remedy;
      append(results.operations, all_where(operations, [](const Operation& each) {
               return bytes_each(each) <= largest_result_bytes;
             }));
    }
  }
  if (results.operations.empty()) return {};
  Finding finding = finding_of(Symptom::host_results, results, results.operations, program);
  finding.kernel = finding.costliest.after;
  return {finding};
}

}  // namespace study
