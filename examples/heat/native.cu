// The CUDA version of the application that options.hpp describes.
#include <algorithm>
#include <utility>
#include <vector>

#include "options.hpp"

namespace {

constexpr int block_size = 256;

void check(cudaError_t result) {
  if (result == cudaSuccess) return;
  static_cast<void>(std::fprintf(stderr, "heat: %s\n", cudaGetErrorString(result)));
  std::exit(1);
}

unsigned blocks_for(int cells, unsigned threads = block_size) {
  return std::max(1U, (cells + threads - 1) / threads);
}

double* allocate(std::size_t count) {
  double* values = nullptr;
  check(cudaMalloc(&values, count * sizeof(double)));
  check(cudaMemset(values, 0, count * sizeof(double)));
  return values;
}

__device__ int thread_x() { return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x); }
__device__ int thread_y() { return static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y); }

__device__ double diffused(const double* u, int n, int k) {
  return 0.6 * u[k] + 0.1 * (u[k - 1] + u[k + 1] + u[k - n] + u[k + n]);
}

__global__ void warm_corner(double* u, int n) {
  if (const int k = thread_x(); k < n * n) u[k] = k % n < n / 2 && k / n < n / 2 ? 1 : 0;
}

__global__ void copy_edges(double* u, int n, int first, int end) {
  const int k = first + thread_x();
  if (k >= end) return;
  u[k] = u[k + n];
  u[k + (n - 1) * n] = u[k + (n - 2) * n];
  const int row = k * n;
  u[row] = u[row + 1];
  u[row + n - 1] = u[row + n - 2];
}

__global__ void diffuse(const double* u, double* next, int n) {
  const int i = 1 + thread_x();
  const int j = 1 + thread_y();
  if (i < n - 1 && j < n - 1) next[i + j * n] = diffused(u, n, i + j * n);
}

__global__ void diffuse_columns(const double* u, double* next, int n) {
  const int i = 1 + thread_x();
  for (int j = 1; i < n - 1 && j < n - 1; ++j) next[i + j * n] = diffused(u, n, i + j * n);
}

__global__ void diffuse_with_table(const double* u, double* next, int n) {
  const int i = 1 + thread_x();
  const int j = 1 + thread_y();
  if (i >= n - 1 || j >= n - 1) return;
  double table[32];
  for (int k = 0; k < 32; ++k) table[(k + i) % 32] = diffused(u, n, i + j * n) + k;
  next[i + j * n] = table[(i + j) % 32] - j % 32;
}

__global__ void sum_heat(const double* u, int n, double* total) {
  const int inner = n - 2;
  double sum = 0;
  for (int k = thread_x(); k < inner * inner; k += static_cast<int>(gridDim.x * blockDim.x))
    sum += u[1 + k % inner + (1 + k / inner) * n];
  for (int lanes = 16; lanes > 0; lanes /= 2) sum += __shfl_down_sync(~0U, sum, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

void launch_diffuse(const double* u, double* next, const Options& options) {
  const int n = options.size;
  const dim3 tile = options.small_tile ? dim3(16, 2) : dim3(64, 4);
  const dim3 grid(blocks_for(n - 2, tile.x), blocks_for(n - 2, tile.y));
  if (options.few_blocks) {
    diffuse_columns<<<blocks_for(n - 2), block_size>>>(u, next, n);
  } else if (options.spill) {
    diffuse_with_table<<<grid, tile>>>(u, next, n);
  } else {
    diffuse<<<grid, tile>>>(u, next, n);
  }
}

double simulate(const Options& options) {
  const int n = options.size;
  const std::size_t cells = std::size_t{1} * n * n;
  double* u = allocate(cells);
  double* next = allocate(cells);
  double* total_on_device = allocate(1);
  std::vector<double> saved(options.copy ? cells : 0);
  double total = 0;
  const auto after_kernel = [&] {
    check(options.fence ? cudaDeviceSynchronize() : cudaGetLastError());
  };
  const auto fetch_total = [&] {
    check(cudaMemcpy(&total, total_on_device, sizeof total, cudaMemcpyDeviceToHost));
  };

  warm_corner<<<blocks_for(n * n), block_size>>>(u, n);
  for (int step = 0; step < options.steps; ++step) {
    if (options.allocate) check(cudaFree(std::exchange(next, allocate(cells))));
    for (int part = 0, launches = options.edge_launches(); part < launches; ++part) {
      const int first = 1 + (n - 2) * part / launches;
      const int end = 1 + (n - 2) * (part + 1) / launches;
      copy_edges<<<blocks_for(end - first), block_size>>>(u, n, first, end);
    }
    after_kernel();
    launch_diffuse(u, next, options);
    after_kernel();
    std::swap(u, next);
    check(cudaMemsetAsync(total_on_device, 0, sizeof total));
    sum_heat<<<options.narrow_reduction ? 32 : 1024, block_size>>>(u, n, total_on_device);
    after_kernel();
    if (options.host_result) fetch_total();
    if (options.copy)
      check(cudaMemcpy(saved.data(), u, cells * sizeof(double), cudaMemcpyDeviceToHost));
  }
  fetch_total();
  for (double* values : {u, next, total_on_device}) check(cudaFree(values));
  return total;
}

}  // namespace

int main(int argc, char** argv) {
  const Options options = parse_options(argc, argv);
  std::printf("heat after %d steps: %.3f\n", options.steps, simulate(options));
}
