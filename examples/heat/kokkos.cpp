// The Kokkos version of the application that options.hpp describes.
#include <Kokkos_Core.hpp>

#include <utility>

#include "options.hpp"

using Plate = Kokkos::View<double**, Kokkos::LayoutLeft>;
using Cells = Kokkos::MDRangePolicy<Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>>;

namespace heat {

KOKKOS_INLINE_FUNCTION double diffused(const Plate& u, int i, int j) {
  return 0.6 * u(i, j) + 0.1 * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1));
}

void warm_one_corner(const Plate& u, int n) {
  Kokkos::parallel_for(
      "warm_corner", n * n,
      KOKKOS_LAMBDA(int k) { u(k % n, k / n) = k % n < n / 2 && k / n < n / 2 ? 1 : 0; });
}

void copy_edges(const Plate& u, int n, int launches) {
  for (int part = 0; part < launches; ++part) {
    const Kokkos::RangePolicy<> cells(1 + (n - 2) * part / launches,
                                      1 + (n - 2) * (part + 1) / launches);
    Kokkos::parallel_for(
        "copy_edges", cells, KOKKOS_LAMBDA(int k) {
          u(k, 0) = u(k, 1);
          u(k, n - 1) = u(k, n - 2);
          u(0, k) = u(1, k);
          u(n - 1, k) = u(n - 2, k);
        });
  }
}

void diffuse(const Plate& u, const Plate& next, const Options& options) {
  const int n = options.size;
  const Cells cells({1, 1}, {n - 1, n - 1},
                    {options.small_tile ? 16 : 64, options.small_tile ? 2 : 4});
  if (options.few_blocks) {
    Kokkos::parallel_for(
        "diffuse", Kokkos::RangePolicy<>(1, n - 1), KOKKOS_LAMBDA(int i) {
          for (int j = 1; j < n - 1; ++j) next(i, j) = diffused(u, i, j);
        });
  } else if (options.spill) {
    Kokkos::parallel_for(
        "diffuse", cells, KOKKOS_LAMBDA(int i, int j) {
          Kokkos::Array<double, 32> table;
          for (int k = 0; k < 32; ++k) table[(k + i) % 32] = diffused(u, i, j) + k;
          next(i, j) = table[(i + j) % 32] - j % 32;
        });
  } else {
    Kokkos::parallel_for(
        "diffuse", cells, KOKKOS_LAMBDA(int i, int j) { next(i, j) = diffused(u, i, j); });
  }
}

// `total` is a number on the host, or a View on the device.
template <class Total>
void sum_heat(const Plate& u, const Options& options, Total& total) {
  const int inner = options.size - 2;
  if (options.narrow_reduction) {
    Kokkos::parallel_reduce(
        "sum_heat", Cells({1, 1}, {inner + 1, inner + 1}),
        KOKKOS_LAMBDA(int i, int j, double& sum) { sum += u(i, j); }, total);
  } else {
    Kokkos::parallel_reduce(
        "sum_heat", inner * inner,
        KOKKOS_LAMBDA(int k, double& sum) { sum += u(1 + k % inner, 1 + k / inner); }, total);
  }
}

double simulate(const Options& options) {
  const int n = options.size;
  Plate u("plate", n, n);
  Plate next("next plate", n, n);
  Kokkos::View<double> total_on_device("total");
  const Kokkos::View<double**, Kokkos::LayoutLeft, Kokkos::HostSpace> saved(
      "saved plate", options.copy ? n : 0, options.copy ? n : 0);
  double total = 0;
  const auto after_kernel = [&] {
    if (options.fence) Kokkos::fence("to be safe");
  };

  warm_one_corner(u, n);
  Kokkos::Profiling::pushRegion("time loop");
  for (int step = 0; step < options.steps; ++step) {
    if (options.allocate) next = Plate("next plate", n, n);
    copy_edges(u, n, options.edge_launches());
    after_kernel();
    diffuse(u, next, options);
    after_kernel();
    std::swap(u, next);
    options.host_result ? sum_heat(u, options, total) : sum_heat(u, options, total_on_device);
    after_kernel();
    if (options.copy) Kokkos::deep_copy(saved, u);
  }
  Kokkos::Profiling::popRegion();
  if (!options.host_result) Kokkos::deep_copy(total, total_on_device);
  return total;
}

}  // namespace heat

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Options options = parse_options(argc, argv);
  std::printf("heat after %d steps: %.3f\n", options.steps, heat::simulate(options));
}
