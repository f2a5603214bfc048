#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"

namespace study {

FindingList copy_in_loop(const Program& program) {
  FindingList findings;
  for (OperationGroup group : in_the_loop(program, OperationKind::deep_copy)) {
    std::erase_if(group.operations, [&](const Operation& each) {
      return bytes_each(each) <= largest_result_bytes ||
             (group.remedy.call.empty() &&
              saved_by_pinning_us(each, program.main_process().gpu) > 0);
    });
    if (group.operations.empty()) continue;
    group.remedy.mend = group.remedy.call.empty() ? Mend::usual : Mend::call_less_often;
    findings.push_back(finding_of(Symptom::copy_in_loop, group, group.operations, program));
  }
  return findings;
}

}  // namespace study
