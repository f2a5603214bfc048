// Each stage has three kernels of its own: a flat loop, a stencil and a sum. See kokkos.cpp.
#include <cstdio>
#include <utility>

#ifndef KERNELS
#define KERNELS 3
#endif

constexpr int edge = 512;
constexpr int block = 256;

template <int number>
__global__ void heat(double* in, const double* out) {
  const unsigned i = blockIdx.x * block + threadIdx.x;
  in[i] = 0.5 * out[i] + number;
}

template <int number>
__global__ void smooth(const double* in, double* out) {
  const unsigned x = blockIdx.x * block + threadIdx.x;
  const unsigned i = (blockIdx.y + 1) * edge + x;
  if (x > 0 && x < edge - 1)
    out[i] = (in[i - 1] + in[i + 1] + in[i - edge] + in[i + edge]) / (4 + number);
}

template <int number>
__global__ void add_up(const double* out, double* total) {
  double sum = number * out[blockIdx.x * block + threadIdx.x];
  for (int lanes = 16; lanes > 0; lanes /= 2) sum += __shfl_down_sync(~0U, sum, lanes);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

template <int number>
double stage(double* in, double* out, double* sum) {
  heat<number><<<edge * edge / block, block>>>(in, out);
  smooth<number><<<dim3(edge / block, edge - 2), block>>>(in, out);
  cudaMemset(sum, 0, sizeof(double));
  add_up<number><<<edge * edge / block, block>>>(out, sum);
  double total = 0;
  cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);
  return total;
}

double* zeros(std::size_t count) {
  double* data = nullptr;
  cudaMalloc(&data, count * sizeof(double));
  cudaMemset(data, 0, count * sizeof(double));
  return data;
}

template <int... number>
double all_stages(std::integer_sequence<int, number...> /*numbers*/) {
  constexpr std::size_t cells = std::size_t{edge} * edge;
  double* in = zeros(cells);
  double* out = zeros(cells);
  double* sum = zeros(1);
  double total = 0;
  ((total += stage<number + 1>(in, out, sum)), ...);
  return total;
}

int main() { std::printf("%.6e\n", all_stages(std::make_integer_sequence<int, KERNELS / 3>())); }
