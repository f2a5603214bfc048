// A mix that is read off a trace: each kernel gets the workloads that are launched like it.
#include <algorithm>
#include <filesystem>

#include "bench/analysis/brief/mix.hpp"
#include "bench/analysis/program/findings.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

using Forms = std::vector<Form>;

int rank_of(const KernelLaunch& launch) {
  return std::max(launch.grid.rank(), launch.block.rank());
}

Forms forms_of_kokkos(const Kernel& kernel, const KernelLaunch& launch) {
  if (kernel.policy.kind != PolicyKind::range && kernel.policy.kind != PolicyKind::mdrange)
    return {};
  const bool is_flat = kernel.policy.kind == PolicyKind::range;
  if (kernel.policy.pattern == Pattern::parallel_scan) return {Form::scan};
  if (kernel.policy.pattern == Pattern::parallel_reduce)
    return {is_flat ? Form::flat_reduction : Form::grid_reduction};
  return {is_flat ? Form::flat_loop : rank_of(launch) == 3 ? Form::loop_3d : Form::loop_2d};
}

// A reduction leaves one value for each block, so most of its warps store nothing.
bool stores_from_every_warp(const Kernel& kernel) {
  return kernel.counters && kernel.counters->warps > 0 &&
         kernel.counters->stores >= kernel.counters->warps;
}

// A flat CUDA grid often walks a mesh, and a port may then take either policy.
Forms forms_of_cuda(const Kernel& kernel, const KernelLaunch& launch) {
  constexpr Index most_reduced_bytes_a_thread = 64;
  const int rank = rank_of(launch);
  if (launch.shared_bytes > 0) {
    const bool reduces = launch.block.rank() == 1 && !stores_from_every_warp(kernel) &&
                         launch.shared_bytes <= most_reduced_bytes_a_thread * launch.block.x;
    return reduces ? Forms{Form::flat_reduction, Form::grid_reduction} : Forms{};
  }
  if (rank == 1) return {Form::flat_loop, Form::loop_2d};
  return {rank == 2 ? Form::loop_2d : Form::loop_3d};
}

Forms forms_of(const Kernel& kernel) {
  const KernelShape* shape = main_shape(kernel);
  if (shape == nullptr || kernel.author != Author::user) return {};
  return kernel.policy.pattern == Pattern::none ? forms_of_cuda(kernel, shape->launch)
                                                : forms_of_kokkos(kernel, shape->launch);
}

// By a CUDA kernel's name, the Kokkos kernel that surely does its work.
std::map<std::string, Kernel> ports_in(const TraceAnalysis& analysis) {
  std::map<std::string, Kernel> by_own_name;
  for (const Kernel& kernel : kernels_by_name(analysis.trace.programs.back().work))
    by_own_name[kernel.name] = kernel;
  std::map<std::string, Kernel> ports;
  for (const KernelPair& pair : analysis.derived.pairs) {
    const bool is_same_kernel = pair.doubt.empty() || pair.has_equal_names;
    if (pair.kokkos.size() != 1 || !is_same_kernel) continue;
    for (const std::string& native : pair.native) ports[native] = by_own_name.at(pair.kokkos[0]);
  }
  return ports;
}

// None where threads may stride over many items each, as a reduction's or a small grid's do. But
// each item stores something, so the counted stores say how many there are at most.
std::optional<double> us_per_thread(const Kernel& kernel, double total_us, Form form,
                                    const Gpu& gpu) {
  double threads = 0;
  double launches = 0;
  for (const KernelShape& shape : kernel.shapes) {
    const auto count = static_cast<double>(shape.launch.count);
    threads += count * shape.launch.threads();
    launches += count;
  }
  const bool is_loop = form == Form::flat_loop || form == Form::loop_2d || form == Form::loop_3d;
  if (!is_loop) return std::nullopt;
  const double launch_us = total_us / static_cast<double>(kernel.launches);
  if (threads > 2 * launches * gpu.threads()) return launch_us / (threads / launches);
  if (!stores_from_every_warp(kernel)) return std::nullopt;
  constexpr double lanes = 32;
  return launch_us / (lanes * kernel.counters.value_or(Counters{}).stores);
}

// Its share is still a time.
MixPart part_of(const Kernel& kernel, double total_us, Forms forms, const Program& program,
                const Study& study) {
  MixPart part{kernel.name, total_us};
  const auto launches = static_cast<double>(kernel.launches);
  if (kernel.author == Author::user && total_us < shortest_shaped_launch_us * launches) {
    forms = {Form::short_launch};
    // Such a kernel's time includes the pause before it, in which the host launches it.
    part.share = std::max(total_us, kernel.chained_us);
    part.us_per_item = part.share / launches;
  } else if (!forms.empty()) {
    part.us_per_item = us_per_thread(kernel, total_us, forms.front(), program.main_process().gpu);
  }
  part.share = program.on_the_clock(part.share);
  for (const Form form : forms) {
    part.stand_ins.push_back(all_where(study.cases, [&](const Case& of) {
      return declaration_of(study, of.kernel).form == form;
    }));
  }
  return part;
}

}  // namespace

std::optional<Mix> mix_from_trace(const TraceAnalysis& analysis, const Study& study) {
  const Program& whole = analysis.trace.programs.front();
  const Program program = whole.loop ? narrowed_to(PhaseKind::loop, whole) : whole;
  const bool is_kokkos = program.role == Role::kokkos;
  Mix mix{std::filesystem::path(analysis.file).stem(),
          analysis.trace.has_two_versions()
              ? "the CUDA version's times and the Kokkos version's policies"
          : is_kokkos ? "this Kokkos program's times, less what better tiles should save"
                      : "the CUDA version's times and launch shapes",
          {},
          &analysis};
  const auto ports = ports_in(analysis);
  double whole_us = program.run_us();
  double kernels_us = 0;
  for (const Kernel& kernel : kernels_by_name(program.work)) {
    if (!kernel.on_gpu || kernel.launches == 0 || !(kernel.total_us > 0)) continue;
    const double saved_us = is_kokkos ? saving_from_shapes_us(kernel, program.main_process()) : 0;
    const auto port = ports.find(kernel.name);
    const Forms forms = forms_of(port == ports.end() ? kernel : port->second);
    mix.parts.push_back(part_of(kernel, kernel.total_us - saved_us, forms, program, study));
    whole_us -= program.on_the_clock(saved_us);
    kernels_us += mix.parts.back().share;
  }
  if (!(kernels_us > 0)) return std::nullopt;
  // Kernels on several streams can add up to more than the run.
  whole_us = std::max(whole_us, kernels_us);
  mix.parts.push_back(
      {mix.is_of_a_loop() ? "copies and idle time" : "start-up, copies and idle time",
       whole_us - kernels_us});
  for (MixPart& part : mix.parts) part.share /= whole_us;
  std::ranges::stable_sort(mix.parts, std::greater{}, &MixPart::share);
  return mix;
}

}  // namespace study
