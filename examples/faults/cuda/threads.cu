// Faults in how threads share the work: they queue for one address, or have nothing to do.
#include <utility>

#include "common.hpp"

namespace {

// Relaxes one point of Poisson's equation, and returns the square of its change.
__device__ double relax_point(const double* u, const double* source, double* next, int i) {
  const double old = u[i], relaxed = 0.5 * (u[i - 1] + u[i + 1] + source[i]);
  next[i] = relaxed;
  return (relaxed - old) * (relaxed - old);
}

__global__ void jacobi(const double* u, const double* source, double* next, int n, double* norm) {
  if (const int i = thread_index(); i > 0 && i < n - 1)
    atomicAdd(norm, relax_point(u, source, next, i));
}

__global__ void jacobi_by_block(const double* u, const double* source, double* next, int n,
                                double* norm) {
  __shared__ double of_warp[block_size / 32];
  double sum = 0;
  for (int i = thread_index(); i < n - 1; i += static_cast<int>(gridDim.x * blockDim.x))
    if (i > 0) sum += relax_point(u, source, next, i);
  sum = warp_sum(sum);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  sum = warp_sum(threadIdx.x < block_size / 32 ? of_warp[threadIdx.x] : 0);
  if (threadIdx.x == 0) atomicAdd(norm, sum);
}

// Every thread adds its residual to the step's norm. In the mend, each block adds once.
void residual(bool bad) {
  const int n = 1 << 23, steps = 20;
  auto* u = random_array<double>(n, 1, 2);
  auto* next = random_array<double>(n, 1, 2);
  const auto* source = random_array<double>(n, 0, 0.01);
  auto* norm = zero_array<double>(steps + 1);
  time_loop(steps, [&] {
    if (bad) {
      jacobi<<<blocks_for(n), block_size>>>(u, source, next, n, norm++);
    } else {
      jacobi_by_block<<<blocks_for(n / 8), block_size>>>(u, source, next, n, norm++);
    }
    std::swap(u, next);
  });
}

__global__ void share_mass(const double* cell_mass, double* node_mass, int side) {
  const int cell = thread_index();
  if (cell >= side * side) return;
  const int node = cell + cell / side;
  const double share = 0.25 * cell_mass[cell];
  atomicAdd(&node_mass[node], share);
  atomicAdd(&node_mass[node + 1], share);
  atomicAdd(&node_mass[node + side + 1], share);
  atomicAdd(&node_mass[node + side + 2], share);
}

// Healthy: every write is an atomic, but only four cells share a node.
void spread_atomics(bool /*bad*/) {
  const int side = 4096, cells = side * side;
  const auto* cell_mass = random_array<double>(cells, 1, 2);
  auto* node_mass = zero_array<double>((side + 1) * (side + 1));
  time_loop(200,
            [&] { share_mass<<<blocks_for(cells), block_size>>>(cell_mass, node_mass, side); });
}

constexpr int nodes = 20;  // Of a quadratic hexahedron.

__global__ void advance_element(double* u, const double* rate, const double* dt) {
  const unsigned element = blockIdx.x, k = element * nodes + threadIdx.x;
  if (threadIdx.x < nodes) u[k] += dt[element] * rate[k];
}

__global__ void advance_nodes(double* u, const double* rate, const double* dt, int elements) {
  if (const int k = thread_index(); k < elements * nodes) u[k] += dt[k / nodes] * rate[k];
}

// Each element of 20 nodes gets a block of 256 threads. The mend fills the blocks with nodes.
void wide_block(bool bad) {
  const int elements = 1 << 20, n = elements * nodes;
  auto* u = random_array<double>(n, 1, 2);
  const auto* rate = random_array<double>(n, -1, 1);
  const auto* dt = random_array<double>(elements, 1e-4, 1e-3);
  time_loop(80, [&] {
    if (bad) {
      advance_element<<<elements, block_size>>>(u, rate, dt);
    } else {
      advance_nodes<<<blocks_for(n), block_size>>>(u, rate, dt, elements);
    }
  });
}

__global__ void assign_laws(int* law, int n, bool sorted) {
  if (const int i = thread_index(); i < n)
    law[i] = sorted ? i / (n / 4) : static_cast<int>(4 * noise(i));
}

__global__ void react(float* concentration, const int* law, int n, float supply, float dt) {
  constexpr int substeps = 128;
  const int i = thread_index();
  if (i >= n) return;
  float c = concentration[i];
  switch (law[i]) {
    case 0:
      for (int s = 0; s < substeps; ++s) c += dt * (supply - c);
      break;
    case 1:
      for (int s = 0; s < substeps; ++s) c += dt * (supply - c * c);
      break;
    case 2:
      for (int s = 0; s < substeps; ++s) c += dt * (supply - c * c * c);
      break;
    default:
      for (int s = 0; s < substeps; ++s) c += dt * c * (supply - c);
  }
  concentration[i] = c;
}

// Cells with four rate laws are mixed, so each warp runs all four. The mend sorts the cells by law.
void divergence(bool bad) {
  const int n = 1 << 24;
  auto* concentration = random_array<float>(n, 0.1, 1);
  auto* law = zero_array<int>(n);
  assign_laws<<<blocks_for(n), block_size>>>(law, n, !bad);
  time_loop(80, [&] { react<<<blocks_for(n), block_size>>>(concentration, law, n, 0.8f, 1e-4f); });
}

}  // namespace

Faults threads_faults() {
  return {
      {"residual", "atomic-contention", "a solver sums its residual by atomics", residual},
      {"spread-atomics", "healthy", "atomics spread over the nodes of a mesh", spread_atomics},
      {"wide-block", "idle-threads", "a block of 256 threads for 20 nodes", wide_block},
      {"divergence", "idle-threads", "the threads of a warp take four long branches", divergence},
  };
}
