// Each stage has three kernels of its own: a flat loop, a stencil and a sum. See native.cu.
#include <Kokkos_Core.hpp>

#include <cstdio>
#include <utility>

#ifndef KERNELS
#define KERNELS 3
#endif

constexpr int edge = 512;
using Field = Kokkos::View<double*>;

template <int number>
double stage(const Field& in, const Field& out) {
  Kokkos::parallel_for(
      "heat", edge * edge, KOKKOS_LAMBDA(int i) { in(i) = 0.5 * out(i) + number; });
  Kokkos::parallel_for(
      "smooth", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({1, 1}, {edge - 1, edge - 1}),
      KOKKOS_LAMBDA(int x, int y) {
        const int i = y * edge + x;
        out(i) = (in(i - 1) + in(i + 1) + in(i - edge) + in(i + edge)) / (4 + number);
      });
  double total = 0;
  Kokkos::parallel_reduce(
      "add_up", edge * edge, KOKKOS_LAMBDA(int i, double& sum) { sum += number * out(i); }, total);
  return total;
}

template <int... number>
double all_stages(std::integer_sequence<int, number...> /*numbers*/) {
  const Field in("in", edge * edge);
  const Field out("out", edge * edge);
  double total = 0;
  ((total += stage<number + 1>(in, out)), ...);
  return total;
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  std::printf("%.6e\n", all_stages(std::make_integer_sequence<int, KERNELS / 3>()));
}
