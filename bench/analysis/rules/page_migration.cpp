#include "bench/analysis/rules/loop_operations.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

Operations migrations_in_the_loop(const Program& program) {
  return chained(
      mapped(in_the_loop(program, OperationKind::migration), &OperationGroup::operations));
}

}  // namespace

// A kernel that fetches a few pages may still have another fault, which costs more.
Names kernels_with_migrations(const Program& program) {
  constexpr double least_share = 0.05;
  const Operations migrations = migrations_in_the_loop(program);
  Names names;
  for (const Kernel& kernel : kernels_by_name(program.work)) {
    const auto own =
        all_where(migrations, [&](const Operation& each) { return each.after == kernel.name; });
    if (!own.empty() && sum_of(own).gpu_us >= least_share * kernel.total_us)
      names.push_back(kernel.name);
  }
  return names;
}

FindingList page_migration(const Program& program) {
  const Operations migrations = migrations_in_the_loop(program);
  if (migrations.empty()) return {};
  const Names slowed = kernels_with_migrations(program);
  // The host's faults show as its own work, and the GPU's lie within the kernels.
  double lost_us = 0;
  for (const Operation& each : program.work.operations)
    lost_us +=
        each.kind == OperationKind::host_work && contains(slowed, each.after) ? each.idle_us : 0;
  Finding finding{.symptom = Symptom::page_migration, .bases = {SavingBasis::resident_pages}};
  double most_us = -1;
  for (const Kernel& kernel : kernels_by_name(program.work)) {
    const auto fetched = all_where(migrations, [&](const Operation& each) {
      return each.after == kernel.name && each.name == to_the_gpu;
    });
    if (fetched.empty()) continue;
    double own_us = contains(slowed, kernel.name) ? 0 : sum_of(fetched).gpu_us;
    for (const KernelShape& shape :
         contains(slowed, kernel.name) ? kernel.shapes : std::vector<KernelShape>{})
      own_us +=
          shape.total_us * (1 - floor_share(kernel, shape, program.main_process().gpu).value_or(0));
    lost_us += own_us;
    if (own_us > most_us) finding.kernel = kernel.name;
    most_us = std::max(most_us, own_us);
  }
  for (const Operation& each : migrations)
    finding.figures[each.name == to_the_gpu ? "to_gpu_bytes" : "to_host_bytes"] += each.bytes;
  finding.figures.try_emplace("to_gpu_bytes");
  finding.figures.try_emplace("to_host_bytes");
  finding.remedy.mend =
      program.main_process().kokkos_version.empty() ? Mend::in_plain_cuda : Mend::usual;
  finding.saving_us = finding.covers_us = program.on_the_clock(lost_us);
  return {finding};
}

}  // namespace study
