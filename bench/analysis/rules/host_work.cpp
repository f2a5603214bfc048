#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"

namespace study {

FindingList host_work(const Program& program) {
  // Every program prints, and is now and then held up by the system, a little.
  constexpr double least_share = 0.1;
  Operations pauses;
  for (const OperationGroup& group : in_the_loop(program, OperationKind::host_work))
    append(pauses, group.operations);
  const Names migrating = kernels_with_migrations(program);
  std::erase_if(pauses, [&](const Operation& each) { return contains(migrating, each.after); });
  FindingList findings;
  for (const Operations& in_region :
       grouped(pauses, [](const Operation& each) { return each.region; })) {
    Finding finding = finding_of(Symptom::host_work, {in_region, {}}, in_region, program);
    finding.figures["share"] = finding.covers_us / std::max(1.0, program.working_us());
    finding.figures["on_gpu"] = program.used_gpu() ? 1 : 0;
    finding.kernel = finding.costliest.after;
    finding.bases = {SavingBasis::host_overlapped};
    findings.push_back(finding);
  }
  const double share =
      program.on_the_clock(sum_of(pauses).host_us) / std::max(1.0, program.working_us());
  return share >= least_share ? findings : FindingList{};
}

}  // namespace study
