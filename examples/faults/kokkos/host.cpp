// Faults in what the host does between kernels.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>

#include <algorithm>
#include <thread>

#include "common.hpp"

using Kokkos::deep_copy, Kokkos::HostSpace, Kokkos::parallel_for, Kokkos::SharedHostPinnedSpace,
    Kokkos::SharedSpace, Kokkos::View;

namespace {

// The host sets the edge of a managed array, so its pages move there and back in every step.
void managed(bool bad) {
  const int n = 1 << 23;
  const View<double*, SharedSpace> u("u", n);
  randomize(u, 1, 2);
  time_loop(30, [&] {
    parallel_for(
        "update", n, KOKKOS_LAMBDA(int i) { u(i) += 1; });
    if (bad) {
      Kokkos::fence();
      for (int i = 0; i < n; i += 4096) u(i) = 0;
    } else {
      parallel_for(
          "edge", n / 4096, KOKKOS_LAMBDA(int i) { u(i * 4096) = 0; });
    }
  });
}

// The search for a managed array's largest value was never ported, and still runs on the host.
void host_maximum(bool bad) {
  const int n = 1 << 22;
  const View<double*, SharedSpace> flux("flux", n);
  const View<double*> gain("gain", n);
  const View<double> peak("peak");
  randomize(flux, 0.5, 1);
  randomize(gain, 1, 1.1);
  deep_copy(peak, 1.0);
  time_loop(20, [&] {
    parallel_for(
        "amplify", n, KOKKOS_LAMBDA(int i) { flux(i) *= gain(i) / peak(); });
    if (bad) {
      Kokkos::fence();
      deep_copy(peak, *std::max_element(flux.data(), flux.data() + n));
    } else {
      Kokkos::parallel_reduce(
          "find_peak", n, KOKKOS_LAMBDA(int i, double& most) { most = Kokkos::max(most, flux(i)); },
          Kokkos::Max<double, View<double>::memory_space>(peak));
    }
  });
}

// Each step saves its probes to HostSpace, which is pageable. The mend pins that memory.
template <class Host>
void output() {
  const View<double*> a("a", 1 << 26), probes("probes", 1 << 21);
  const View<double*, Host> saved("saved", probes.size());
  const Kokkos::DefaultExecutionSpace gpu;
  randomize(a, 1, 2);
  randomize(probes, 1, 2);
  time_loop(60, [&] {
    parallel_for(
        "step", a.size(), KOKKOS_LAMBDA(int i) { a(i) += 1; });
    deep_copy(gpu, saved, probes);
  });
}

// NOLINTNEXTLINE(misc-redundant-expression): the two spaces are one only on a CPU.
void pageable(bool bad) { bad ? output<HostSpace>() : output<SharedHostPinnedSpace>(); }

// Each step uploads the next of four frames of rainfall from pageable memory. The mend pins them.
template <class Host>
void rain_on_soil() {
  const int cells = 1 << 22, layers = 8, count = 4;
  const View<float**, Kokkos::LayoutRight, Host> frames("frames", count, cells);
  const View<float*> rain("rain", cells);
  const View<float**> moisture("moisture", cells, layers);
  std::fill_n(frames.data(), frames.size(), 0.2f);
  randomize(moisture, 0.1, 0.4);
  int step = 0;
  time_loop(80, [&] {
    deep_copy(rain, Kokkos::subview(frames, step++ % count, Kokkos::ALL));
    parallel_for(
        "infiltrate", cells, KOKKOS_LAMBDA(int cell) {
          float inflow = rain(cell);
          for (int layer = 0; layer < layers; ++layer) {
            const float water = moisture(cell, layer) + inflow;
            inflow = 0.3f * water;
            moisture(cell, layer) = water - inflow;
          }
        });
  });
}

// NOLINTNEXTLINE(misc-redundant-expression): the two spaces are one only on a CPU.
void upload(bool bad) { bad ? rain_on_soil<HostSpace>() : rain_on_soil<SharedHostPinnedSpace>(); }

// The GPU waits while the host spends 5 ms of every step on diagnostics.
void host_work(bool bad) {
  const View<double*> a("a", 1 << 24);
  randomize(a, 1, 2);
  time_loop(50, [&] {
    parallel_for(
        "step", a.size(), KOKKOS_LAMBDA(int i) { a(i) += 1; });
    Kokkos::Profiling::pushRegion("diagnostics");
    if (bad) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    Kokkos::Profiling::popRegion();
  });
}

// Healthy: the loop is fine either way, and only the set-up allocates and copies.
void long_setup(bool bad) {
  const View<double*> a("a", 1 << 24);
  randomize(a, 1, 2);
  Kokkos::Profiling::pushRegion("setup");
  for (int table = 0; table < (bad ? 40 : 1); ++table) {
    const View<double*> t("table", 1 << 22);
    deep_copy(t, Kokkos::create_mirror_view(t));
    parallel_for(
        "load", t.size(), KOKKOS_LAMBDA(int i) { a(i) += t(i); });
  }
  Kokkos::Profiling::popRegion();
  time_loop(1000, [&] {
    parallel_for(
        "step", a.size(), KOKKOS_LAMBDA(int i) { a(i) += 1; });
  });
}

// Healthy: the host launches no kernel itself, and only submits a graph of two.
void graph(bool /*bad*/) {
  const View<double*> a("a", 1 << 24), b("b", 1 << 24);
  randomize(a, 1, 2);
  randomize(b, 0, 1);
  const Kokkos::RangePolicy<> cells(0, a.size());
  const auto predict = KOKKOS_LAMBDA(int i) { a(i) += b(i); };
  const auto correct = KOKKOS_LAMBDA(int i) { b(i) += 1; };
  auto step = Kokkos::Experimental::create_graph([&](const auto& root) {
    root.then_parallel_for("predict", cells, predict).then_parallel_for("correct", cells, correct);
  });
  time_loop(200, [&] { step.submit(); });
}

}  // namespace

Faults host_faults() {
  return {
      {"managed", "page-migration", "the host writes the edge of a managed array", managed},
      {"host-maximum", "page-migration", "the host searches a managed array", host_maximum},
      {"pageable", "pageable-copy", "each step saves probes to pageable memory", pageable},
      {"upload", "pageable-copy", "each step uploads its input from pageable memory", upload},
      {"host", "host-work", "the GPU waits for the host's diagnostics", host_work},
      {"setup", "healthy", "a long set-up before a sound loop", long_setup},
      {"graph", "healthy", "a graph of two kernels", graph},
  };
}
