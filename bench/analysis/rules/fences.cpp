#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"

namespace study {

FindingList fences(const Program& program) {
  // On a CPU a kernel has ended when its launch returns, so a wait costs nothing.
  if (!program.used_gpu()) return {};
  const Process& process = program.main_process();
  return mapped(in_the_loop(program, OperationKind::fence), [&](const OperationGroup& group) {
    Finding finding = finding_of(Symptom::fences, group, group.operations, program);
    finding.kernel = finding.costliest.after;
    if (group.remedy.mend == Mend::avoid_launch_wait &&
        !facts_of(process.kokkos_version).launches_without_waiting)
      finding.remedy.upgrade_to = first_version_with(&KokkosFacts::launches_without_waiting);
    return finding;
  });
}

}  // namespace study
