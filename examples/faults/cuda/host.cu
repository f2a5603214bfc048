// Faults in what the host does between kernels.
#include <utility>
#include <vector>

#include "common.hpp"

namespace {

__host__ __device__ void new_droplet(float4* position, float4* velocity, int i) {
  position[i] = {0, 0, 1, 0};
  velocity[i] = {0.01f * (i % 128), 0.01f * (i / 128 % 128), 5, 0};
}

__global__ void emit(float4* position, float4* velocity, int first, int end) {
  if (const int i = first + thread_index(); i < end) new_droplet(position, velocity, i);
}

__global__ void fly(float4* position, float4* velocity, int n, float dt) {
  const int i = thread_index();
  if (i >= n) return;
  const float4 x = position[i], v = velocity[i];
  position[i] = {x.x + dt * v.x, x.y + dt * v.y, x.z + dt * v.z, x.w + dt};
  velocity[i] = {0.99f * v.x, 0.99f * v.y, 0.99f * v.z - 9.81f * dt, 0};
}

// In every step the host replaces the oldest droplets, in managed memory. The mend uses a kernel.
void emitter(bool bad) {
  const int n = 1 << 21, batch = n / 16;
  float4 *position = nullptr, *velocity = nullptr;
  check(cudaMallocManaged(&position, n * sizeof(float4)));
  check(cudaMallocManaged(&velocity, n * sizeof(float4)));
  emit<<<blocks_for(n), block_size>>>(position, velocity, 0, n);
  int oldest = 0;
  time_loop(60, [&] {
    if (bad) {
      check(cudaDeviceSynchronize());
      for (int i = oldest; i < oldest + batch; ++i) new_droplet(position, velocity, i);
    } else {
      emit<<<blocks_for(batch), block_size>>>(position, velocity, oldest, oldest + batch);
    }
    oldest = (oldest + batch) % n;
    fly<<<blocks_for(n), block_size>>>(position, velocity, n, 0.01f);
  });
  check(cudaFree(position));
  check(cudaFree(velocity));
}

__global__ void advect(const double* u, double* next, int plane, int end) {
  if (const int k = plane + thread_index(); k < end) next[k] = 0.6 * u[k] + 0.4 * u[k - plane];
}

// The halo passes through a std::vector, as for an MPI that cannot read device memory.
// The mend pins the vector.
void halo(bool bad) {
  const int plane = 1 << 20, n = 16 * plane;
  const std::size_t bytes = plane * sizeof(double);
  auto* u = random_array<double>(n, 1, 2);
  auto* next = random_array<double>(n, 1, 2);
  std::vector<double> message(plane);
  if (!bad) check(cudaHostRegister(message.data(), bytes, cudaHostRegisterDefault));
  time_loop(80, [&] {
    check(cudaMemcpy(message.data(), u + n - plane, bytes, cudaMemcpyDeviceToHost));
    check(cudaMemcpy(u, message.data(), bytes, cudaMemcpyHostToDevice));
    advect<<<blocks_for(n - plane), block_size>>>(u, next, plane, n);
    std::swap(u, next);
  });
  if (!bad) check(cudaHostUnregister(message.data()));
}

}  // namespace

Faults host_faults() {
  return {
      {"emitter", "page-migration", "the host creates particles in managed memory", emitter},
      {"halo", "pageable-copy", "a halo exchange through pageable memory", halo},
  };
}
