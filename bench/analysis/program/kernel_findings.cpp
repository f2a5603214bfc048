// Applies the rules on a launch's shape to a program's kernels, and estimates what each fix saves.
#include <utility>

#include "bench/analysis/program/findings.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

FindingList costly_faults(const Kernel& kernel, const KernelShape& shape, const Process& process) {
  if (is_short(shape)) return {};
  const Gpu& gpu = process.gpu;
  return all_where(
      diagnose({kernel, shape, gpu, facts_of(process.kokkos_version),
                limit_share(kernel, shape, gpu), floor_share(kernel, shape, gpu).value_or(0)}),
      [](const Finding& each) { return !each.is_slight; });
}

void estimate_from_twin(Finding& found, const Kernel& kernel, const Kernel& twin,
                        const Process& process) {
  for (const KernelShape& shape : twin.shapes) {
    if (contains(mapped(costly_faults(twin, shape, process), &Finding::symptom), found.symptom))
      return;
  }
  if (!(kernel.total_us > 0)) return;
  const double saving_us = std::max(0.0, found.covers_us * (1 - twin.total_us / kernel.total_us));
  // A measurement beats the model, but a twin that is no faster must have a fault of its own.
  if (saving_us <= 0 && found.saving_us) return;
  found.saving_us = saving_us;
  found.bases = {SavingBasis::twin};
}

// One for each symptom among its shapes, with times that are still sums over the processes.
FindingList findings_of(Kernel kernel, const Process& process, const NativeTwins& twins) {
  if (!kernel.on_gpu || kernel.author != Author::user) return {};
  FindingList all;
  std::ranges::stable_sort(kernel.shapes, std::greater{}, &KernelShape::total_us);
  for (const KernelShape& shape : kernel.shapes) {
    const double floor = floor_share(kernel, shape, process.gpu).value_or(0);
    for (bool is_first = true; const Finding& each : costly_faults(kernel, shape, process)) {
      auto found = std::ranges::find(all, each.symptom, &Finding::symptom);
      if (found == all.end()) found = all.insert(found, each);
      found->kernel = kernel.name;
      found->figures["launches"] += static_cast<double>(shape.launch.count);
      found->covers_us += shape.total_us;
      // The same time cannot be saved twice.
      const double gain = std::exchange(is_first, false) ? each.gain.value_or(0) : 0;
      if (gain > 0 && floor > 0)
        found->saving_us =
            found->saving_us.value_or(0) + shape.total_us * (1 - std::max(floor, 1 / gain));
    }
  }
  // The twin's time can stand for only one of the faults.
  const auto has_saving = [](const Finding& each) { return each.saving_us.has_value(); };
  const auto twin = twins.find(kernel.name);
  if (twin != twins.end() && !all.empty() && std::none_of(all.begin() + 1, all.end(), has_saving))
    estimate_from_twin(all.front(), kernel, twin->second, process);
  return all;
}

}  // namespace

double saving_from_shapes_us(const Kernel& kernel, const Process& process) {
  double saving_us = 0;
  for (const Finding& each : findings_of(kernel, process, {}))
    saving_us += each.saving_us.value_or(0);
  return std::min(saving_us, kernel.total_us);
}

FindingList kernel_findings(const Program& program, const NativeTwins& twins) {
  FindingList all;
  const Names migrating = kernels_with_migrations(program);
  for (const Kernel& kernel : kernels_by_name(program.work)) {
    if (!contains(migrating, kernel.name))
      append(all, findings_of(kernel, program.main_process(), twins));
  }
  // One habit or one Kokkos version gives many kernels their tile, so those that need the same
  // tile make one finding.
  const auto habit = [](const Finding& each) {
    const bool is_shared = each.symptom == Symptom::small_tile;
    return std::tuple(each.symptom, is_shared ? "" : each.kernel, each.remedy.mend,
                      each.remedy.tiles);
  };
  return mapped(grouped(all, habit),
                [&](const FindingList& alike) { return joined(alike, program); });
}

}  // namespace study
