#pragma once

#include <Kokkos_Core.hpp>

#include "../faults.hpp"

using Team = Kokkos::TeamPolicy<>::member_type;

template <class T>
using Scratch =
    Kokkos::View<T*, Kokkos::DefaultExecutionSpace::scratch_memory_space, Kokkos::MemoryUnmanaged>;

// A CPU refuses the team sizes that suit a GPU.
constexpr int team_size(int on_gpu) {
  return std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace> ? 1
                                                                                          : on_gpu;
}

// A number in [0, 1) that looks random.
KOKKOS_INLINE_FUNCTION double noise(unsigned i) {
  i = (i ^ (i >> 16)) * 0x7feb352dU;
  i = (i ^ (i >> 15)) * 0x846ca68bU;
  return (i ^ (i >> 16)) * 0x1p-32;
}

// Fills a contiguous View with numbers between `low` and `high`.
template <class View>
void randomize(const View& view, double low, double high) {
  auto* const values = view.data();
  Kokkos::parallel_for(
      "randomize", view.size(),
      KOKKOS_LAMBDA(int i) { values[i] = low + (high - low) * noise(i); });
}
