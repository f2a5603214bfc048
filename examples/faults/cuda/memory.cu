// Faults in the order in which a kernel reads its data.
#include "common.hpp"

namespace {

struct Particle {
  double position[3], velocity[3], force[3], spin[3];
  double mass, charge, radius, temperature;
};

__global__ void create_particles(Particle* particles, int n) {
  if (const int i = thread_index(); i < n) particles[i].temperature = 300 + 100 * noise(i);
}

__device__ double radiated(double t) { return 5.67e-8 * t * t * t * t; }

__global__ void radiate(const Particle* particles, double* power, int n) {
  if (const int i = thread_index(); i < n) power[i] = radiated(particles[i].temperature);
}

__global__ void radiate(const double* temperature, double* power, int n) {
  if (const int i = thread_index(); i < n) power[i] = radiated(temperature[i]);
}

// The kernel reads 8 bytes of each struct of 128. The mend keeps that field in its own array.
void structs(bool bad) {
  const int n = 1 << 24;
  auto* power = zero_array<double>(n);
  if (bad) {
    auto* particles = zero_array<Particle>(n);
    create_particles<<<blocks_for(n), block_size>>>(particles, n);
    time_loop(100, [&] { radiate<<<blocks_for(n), block_size>>>(particles, power, n); });
  } else {
    const auto* temperature = random_array<double>(n, 300, 400);
    time_loop(100, [&] { radiate<<<blocks_for(n), block_size>>>(temperature, power, n); });
  }
}

template <bool x_is_row>
__global__ void blend(const double* forecast, const double* observed, double* analysis, int n) {
  const int x = thread_index();
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  const int row = x_is_row ? x : y, column = x_is_row ? y : x;
  const int k = row * n + column;
  if (row < n && column < n) analysis[k] = 0.7 * forecast[k] + 0.3 * observed[k];
}

// threadIdx.x picks the row of a row-major matrix, so a warp reads down a column.
void swapped_axes(bool bad) {
  const int n = 8192;
  const auto* forecast = random_array<double>(n * n, 280, 300);
  const auto* observed = random_array<double>(n * n, 275, 305);
  auto* analysis = zero_array<double>(n * n);
  const dim3 block(128, 2), grid(n / block.x, n / block.y);
  const auto kernel = bad ? blend<true> : blend<false>;
  time_loop(30, [&] { kernel<<<grid, block>>>(forecast, observed, analysis, n); });
}

}  // namespace

Faults memory_faults() {
  return {
      {"structs", "strided-access", "a kernel reads one field of large structs", structs},
      {"swapped-axes", "strided-access", "threadIdx.x runs along the slow index", swapped_axes},
  };
}
