// Faults in a kernel's arithmetic.
#include "common.hpp"

namespace {

// Each float4 holds a position and a mass.
template <bool with_pow>
__global__ void attract(const float4* stars, int n, const float4* clusters, int count,
                        float4* force) {
  const int i = thread_index();
  if (i >= n) return;
  const float4 star = stars[i];
  float4 sum{};
  for (int j = 0; j < count; ++j) {
    const float4 cluster = clusters[j];
    const float dx = cluster.x - star.x, dy = cluster.y - star.y, dz = cluster.z - star.z;
    const float r2 = dx * dx + dy * dy + dz * dz + 0.01f;
    float pull = star.w * cluster.w;
    if constexpr (with_pow) {
      pull *= pow(r2, -1.5);
    } else {
      const float inverse = rsqrtf(r2);
      pull *= inverse * inverse * inverse;
    }
    sum.x += pull * dx;
    sum.y += pull * dy;
    sum.z += pull * dz;
  }
  force[i] = sum;
}

const float4* random_float4s(int count, double low, double high) {
  return reinterpret_cast<const float4*>(random_array<float>(4 * count, low, high));
}

// `pow(r2, -1.5)` is the general power in double. The mend cubes a reciprocal square root.
void gravity(bool bad) {
  const int n = 1 << 20, count = 256;
  const float4* stars = random_float4s(n, 1, 100);
  const float4* clusters = random_float4s(count, 20, 80);
  auto* force = zero_array<float4>(n);
  const auto kernel = bad ? attract<true> : attract<false>;
  time_loop(30, [&] { kernel<<<blocks_for(n), block_size>>>(stars, n, clusters, count, force); });
}

constexpr int sites = 96;

// Each thread advances one member of an ensemble of Lorenz-96 models, which are stored by block.
__global__ void forecast(float* state, int substeps, float dt) {
  float* member = state + blockIdx.x * block_size * sites + threadIdx.x;
  float x[sites];
#pragma unroll
  for (int k = 0; k < sites; ++k) x[k] = member[k * block_size];
  for (int s = 0; s < substeps; ++s) {
    const float first = x[0];
    float two_back = x[sites - 2], one_back = x[sites - 1];
#pragma unroll
    for (int k = 0; k < sites; ++k) {
      const float here = x[k], ahead = k + 1 < sites ? x[k + 1] : first;
      x[k] += dt * ((ahead - two_back) * one_back - here + 8);
      two_back = one_back;
      one_back = here;
    }
  }
#pragma unroll
  for (int k = 0; k < sites; ++k) member[k * block_size] = x[k];
}

// Healthy: many registers keep the occupancy low, yet the kernel is bound by f32 arithmetic.
void many_registers(bool /*bad*/) {
  const int members = 1 << 19;
  auto* state = random_array<float>(members * sites, 1, 8);
  time_loop(40, [&] { forecast<<<blocks_for(members), block_size>>>(state, 200, 1e-3f); });
}

// A warp for each row. A row has `quads` times four columns.
__global__ void multiply(const float4* matrix, const float4* x, float* y, int rows, int quads) {
  const int row = thread_index() / 32, lane = thread_index() % 32;
  if (row >= rows) return;
  double sum = 0;
  for (int k = lane; k < quads; k += 32) {
    const float4 a = matrix[row * quads + k], b = x[k];
    sum += a.x * b.x;
    sum += a.y * b.y;
    sum += a.z * b.z;
    sum += a.w * b.w;
  }
  sum = warp_sum(sum);
  if (lane == 0) y[row] = static_cast<float>(sum);
}

// Healthy: an f32 kernel sums in f64 for accuracy, which costs nothing while memory is the limit.
void f64_sum(bool /*bad*/) {
  const int rows = 1 << 16, quads = 1024;
  const float4* matrix = random_float4s(rows * quads, -1, 1);
  const float4* x = random_float4s(quads, 1, 2);
  auto* y = zero_array<float>(rows);
  time_loop(100,
            [&] { multiply<<<blocks_for(32 * rows), block_size>>>(matrix, x, y, rows, quads); });
}

}  // namespace

Faults math_faults() {
  return {
      {"gravity", "slow-math", "pow in f64 for the distances of an f32 kernel", gravity},
      {"many-registers", "healthy", "an f32-bound kernel with many registers", many_registers},
      {"f64-sum", "healthy", "a memory-bound f32 kernel that sums in f64", f64_sum},
  };
}
