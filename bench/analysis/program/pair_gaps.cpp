#include "bench/analysis/program/pair_gaps.hpp"

#include <cmath>

#include "bench/analysis/causes/kernel_causes.hpp"
#include "bench/analysis/rules/speed.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// One launch of the largest of the named kernels, in its main shape, as its counters are.
std::optional<Kernel> one_launch(const Names& names, const std::vector<Kernel>& kernels) {
  const Kernel* largest = nullptr;
  for (const Kernel& each : kernels) {
    if (std::ranges::count(names, each.name) > 0 &&
        (largest == nullptr || each.total_us > largest->total_us))
      largest = &each;
  }
  if (largest == nullptr || largest->shapes.empty()) return std::nullopt;
  Kernel launch = *largest;
  launch.shapes = {*main_shape(*largest)};
  launch.total_us = launch.shapes[0].total_us / static_cast<double>(launch.shapes[0].launch.count);
  return launch;
}

}  // namespace

void describe_gaps(std::vector<KernelPair>& pairs, const Program& native, const Program& kokkos) {
  // A traced run is one sample, so a smaller gap may be noise.
  constexpr double least_gap = 0.05;
  const auto native_kernels = kernels_by_name(native.work);
  const auto kokkos_kernels = kernels_by_name(kokkos.work);
  const Process& process = kokkos.main_process();
  for (KernelPair& pair : pairs) {
    if (std::abs(pair.kokkos_us - pair.native_us) <
        least_gap * std::min(pair.kokkos_us, pair.native_us))
      continue;
    const auto from = one_launch(pair.native, native_kernels);
    const auto to = one_launch(pair.kokkos, kokkos_kernels);
    if (!from || !to) continue;
    pair.differences = differences_text(differences_between(*from, *to));
    const bool is_slower = to->total_us > from->total_us;
    // With other numbers of launches, the gap need not lie within them.
    if (!from->counters || !to->counters || from->launches != to->launches ||
        is_slower != (pair.kokkos_us > pair.native_us))
      continue;
    const Gap gap{is_slower ? *to : *from, is_slower ? *from : *to, process.gpu,
                  facts_of(process.kokkos_version)};
    pair.cause = causes_text(causes_within_kernels(gap), is_slower ? "Kokkos" : "CUDA");
  }
}

}  // namespace study
