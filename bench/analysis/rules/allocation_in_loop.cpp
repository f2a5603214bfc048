#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"

namespace study {
namespace {

// From this size the C library takes fresh pages from the system, which then fault one by one.
constexpr double smallest_costly_bytes = 128 << 10;

// A View is recorded under its label, and again as CUDA's calls and Kokkos's waits for it.
Operations each_allocation_once(const Operations& operations) {
  const auto views = all_where(operations, [](const Operation& each) {
    return each.bytes > 0 && !each.name.starts_with("cuda");
  });
  const auto calls = all_where(
      operations, [](const Operation& each) { return each.name.starts_with("cudaMalloc"); });
  if (views.empty() && calls.empty()) return operations;
  return 2 * sum_of(views).count >= sum_of(calls).count ? views : calls;
}

}  // namespace

FindingList allocation_in_loop(const Program& program) {
  FindingList findings;
  for (const OperationGroup& group : in_the_loop(program, OperationKind::allocation)) {
    const Operations shown = each_allocation_once(group.operations);
    // Kokkos announces its own scratch at every launch, even where that is empty.
    if (!group.remedy.call.empty() && sum_of(shown).bytes == 0) continue;
    Finding& finding =
        findings.emplace_back(finding_of(Symptom::allocation_in_loop, group, shown, program));
    if (!program.used_gpu() && finding.costliest.host_us <= 0 &&
        bytes_each(finding.costliest) >= smallest_costly_bytes) {
      finding.saving_us.reset();
      finding.bases = {SavingBasis::hidden_in_kernels};
      finding.covers_us = program.working_us();
    }
  }
  return findings;
}

}  // namespace study
