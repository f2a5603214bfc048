#include "bench/analysis/suite/build_cost.hpp"

#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"

namespace study {
namespace {

BuildCost cost_of(const Findings& findings, Impl impl, BuildKind build = BuildKind::release) {
  const auto cost = build_cost(findings.compilations, impl, build);
  if (!cost) throw NotTimed{};
  return *cost;
}

bool has_cuda(const Findings& findings) { return findings.context.kokkos_space == "Cuda"; }

std::string parts_text(const BuildCost& cost) {
  return fmt::format(
      "{} for a file and {} for each kernel", time_text(cost.cpu_us.of_a_file),
      cost.is_kernel_time_noise ? "too little to measure" : time_text(cost.cpu_us.of_a_kernel));
}

std::string compare_times(const Findings& findings) {
  const BuildCost kokkos = cost_of(findings, Impl::kokkos);
  if (!has_cuda(findings))
    return fmt::format(
        "Kokkos takes the compiler {}. This Kokkos is for the CPU, and so cannot be set against "
        "CUDA; set Kokkos_ROOT to one for a GPU, which need not be present.",
        parts_text(kokkos));
  const BuildCost native = cost_of(findings, Impl::native);
  return fmt::format(
      "A file of {} kernels takes {} the CPU time of CUDA to compile. Kokkos takes {}, and CUDA "
      "{}.",
      kokkos.largest->kernels, ratio_text(kokkos.whole_us() / native.whole_us()),
      parts_text(kokkos), parts_text(native));
}

std::string compare_sizes(const Findings& findings) {
  if (!has_cuda(findings)) return "";
  const Compilation& kokkos = *cost_of(findings, Impl::kokkos).largest;
  const Compilation& native = *cost_of(findings, Impl::native).largest;
  return fmt::format(
      "The compiler needs {} of memory against {}, and the program has {} against {}.",
      bytes_text(kokkos.peak_bytes), bytes_text(native.peak_bytes),
      bytes_text(kokkos.program_bytes), bytes_text(native.program_bytes));
}

std::string compare_builds(const Findings& findings) {
  const auto change = [&](Impl impl, BuildKind build) {
    const BuildCost cost = cost_of(findings, impl, build);
    const BuildCost release = cost_of(findings, impl);
    return fmt::format(
        "{} the time and {} the object file", ratio_text(cost.whole_us() / release.whole_us()),
        ratio_text(cost.largest->object_bytes / std::max(1.0, release.largest->object_bytes)));
  };
  return fmt::format(
      "Against a release build, Kokkos with bounds checks has {}, and a debug build {}{}.",
      change(Impl::kokkos, BuildKind::checked), change(Impl::kokkos, BuildKind::debug),
      has_cuda(findings) ? ". CUDA's debug build has " + change(Impl::native, BuildKind::debug)
                         : "");
}

}  // namespace

Experiment build_cost_experiment() {
  return {.name = "build-cost",
          .question = "What does Kokkos cost to compile?",
          .only_compiles = true,
          .tables = [](const Rows&, const Notes&) { return Document{}; },
          .conclusion = {compare_times, compare_sizes, compare_builds}};
}

}  // namespace study
