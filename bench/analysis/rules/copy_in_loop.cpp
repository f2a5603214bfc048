#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"

namespace study {

FindingList copy_in_loop(const Program& program) {
  FindingList findings;
  for (OperationGroup group : in_the_loop(program, OperationKind::deep_copy)) {
    std::erase_if(group.operations,
                  [](const Operation& each) { return bytes_each(each) <= largest_result_bytes; });
    if (group.operations.empty()) continue;
    group.remedy.mend = group.remedy.call.empty() ? Mend::usual : Mend::call_less_often;
    Finding& finding =
        findings.emplace_back(finding_of(Symptom::copy_in_loop, group, group.operations, program));
    // The same time cannot be saved twice.
    double pinning_us = 0;
    for (const Operation& each : group.operations)
      pinning_us += saved_by_pinning_us(each, program.main_process().gpu);
    if (pinning_us <= 0 || !group.remedy.call.empty()) continue;
    finding.saving_us = std::max(0.0, finding.covers_us - program.on_the_clock(pinning_us));
    finding.bases = {SavingBasis::beyond_pinning};
  }
  return findings;
}

}  // namespace study
