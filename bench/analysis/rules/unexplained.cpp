#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// Kernels with less than this share of the time make one finding together.
constexpr double large_share = 0.05;

// The time of its launches that are neither near a limit, nor as short as a launch.
double time_far_from_limits_us(const Kernel& kernel, const Gpu& gpu) {
  double listed_us = 0;
  double far_us = 0;
  for (const KernelShape& shape : kernel.shapes) {
    listed_us += shape.total_us;
    if (!is_short(shape) && limit_share(kernel, shape, gpu) < near_a_limit)
      far_us += shape.total_us;
  }
  // A trace keeps only a kernel's first shapes, which stand for the others.
  if (listed_us > 0) return kernel.total_us * far_us / listed_us;
  return kernel.total_us < shortest_shaped_launch_us * static_cast<double>(kernel.launches)
             ? 0
             : kernel.total_us;
}

Finding of_a_kernel(const Kernel& kernel, const Program& program) {
  const Gpu& gpu = program.main_process().gpu;
  Finding finding{.symptom = Symptom::unexplained,
                  .figures = {{"launches", kernel.launches}},
                  .speed = speed_of(kernel, gpu),
                  .kernel = kernel.name,
                  .covers_us = time_far_from_limits_us(kernel, gpu)};
  if (const KernelShape* shape = main_shape(kernel)) finding.launch = shape->launch;
  if (kernel.author == Author::library) finding.figures["of_a_library"] = 1;
  if (const auto& code = kernel.instructions; code && code->gathers > 0)
    finding.figures["gathers"] = static_cast<double>(code->gathers);
  if (const auto& counters = kernel.counters) {
    const Limit limit = nearest_limit(kernel);
    finding.reasons = {limit.unit};
    finding.figures.insert({{"busy", limit.share},
                            {"waiting_for_memory", counters->waiting_for_memory},
                            {"waiting_at_barriers", counters->waiting_at_barriers}});
  }
  return finding;
}

// Short pauses between launches, and many causes that are each too small to be listed, add up.
Found of_the_pauses(const Program& program, const FindingList& findings) {
  double paused_us = program.working_us() - program.clock_parts().kernel_us;
  for (const Finding& each : findings) paused_us -= each.kernels.empty() ? each.covers_us : 0;
  const double share = paused_us / program.working_us();
  if (!(share > 1 - near_a_limit)) return {};
  double on_host_us = 0;
  for (const Kernel& kernel : program.work.kernels)
    on_host_us += kernel.on_gpu ? 0 : kernel.total_us;
  return Finding{.symptom = Symptom::unexplained,
                 .figures = {{"paused_share", share},
                             {"on_host_share", program.on_the_clock(on_host_us) / paused_us}},
                 .covers_us = paused_us,
                 .bases = {SavingBasis::cause_unknown}};
}

}  // namespace

FindingList unexplained(const Program& program, const FindingList& findings) {
  if (!program.used_gpu()) return {};
  Names explained = kernels_with_migrations(program);
  for (const Finding& each : findings) append(explained, each.kernels);
  FindingList all;
  for (const Kernel& kernel : kernels_by_name(program.work)) {
    if (!kernel.on_gpu || kernel.author == Author::kokkos || contains(explained, kernel.name))
      continue;
    if (Finding own = of_a_kernel(kernel, program); own.covers_us > 0)
      all.push_back(std::move(own));
  }
  const auto own_name_if_large = [&](const Finding& each) {
    return program.on_the_clock(each.covers_us) >= large_share * program.working_us() ? each.kernel
                                                                                      : "";
  };
  all = mapped(grouped(all, own_name_if_large),
               [&](const FindingList& alike) { return joined(alike, program); });
  if (const Found pauses = of_the_pauses(program, findings)) all.push_back(*pauses);
  return all;
}

}  // namespace study
