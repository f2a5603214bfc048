#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"

namespace study {

double saved_by_pinning_us(const Operation& copy, const Gpu& gpu) {
  // What PCIe's packets leave of its rated speed, and the wait for any copy, pinned or not.
  constexpr double payload_share = 0.85;
  constexpr double latency_us = 10;
  constexpr double least_share = 0.5;
  // A smaller copy is mostly that wait.
  constexpr double least_bytes = 256 << 10;
  if (copy.pageable_bytes <= 0 || bytes_each(copy) < least_bytes || gpu.link_gbps <= 0) return 0;
  const double share = std::min(1.0, copy.pageable_bytes / copy.bytes);
  const double cost_us = share * (copy.gpu_us + copy.idle_us);
  const double pinned_us = copy.pageable_bytes / (payload_share * gpu.link_gbps * 1e3) +
                           share * latency_us * static_cast<double>(copy.count);
  return cost_us - pinned_us >= least_share * cost_us ? cost_us - pinned_us : 0;
}

FindingList pageable_copy(const Program& program) {
  const Gpu& gpu = program.main_process().gpu;
  OperationGroup copies;
  double saving_us = 0;
  for (const auto& [operations, remedy] : in_the_loop(program, OperationKind::deep_copy)) {
    for (const Operation& each : operations) {
      const double own_us = saved_by_pinning_us(each, gpu);
      if (own_us <= 0 || !remedy.call.empty()) continue;
      copies.operations.push_back(each);
      copies.remedy = remedy;
      saving_us += own_us;
    }
  }
  if (copies.operations.empty()) return {};
  Finding finding = finding_of(Symptom::pageable_copy, copies, copies.operations, program);
  const Operation sum = sum_of(copies.operations);
  finding.figures["gbps"] = sum.bytes / (sum.gpu_us + sum.idle_us) / 1e3;
  finding.figures["link_gbps"] = gpu.link_gbps;
  finding.saving_us = std::min(finding.covers_us, program.on_the_clock(saving_us));
  finding.bases = {SavingBasis::pinned_copies};
  return {finding};
}

}  // namespace study
