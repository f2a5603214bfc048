#include "tests/launch_check/cuda_stub.hpp"

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <map>
#include <stdexcept>
#include <utility>

namespace study::stub {
namespace {

constexpr int kib = 1024;
constexpr int registers_per_multiprocessor = 64 * kib;

// From NVIDIA's table of compute capabilities, and not from common/architecture.hpp, which is under
// test.
struct Gpu {
  int major;
  int minor;
  int multiprocessors;
  int resident_threads;
  int resident_blocks;
  int shared_kib;
  int reserved_kib;  // of shared memory, for each block
};

cudaDeviceProp properties{};
Launches launches;
std::map<std::string, cudaFuncAttributes> kernels;

// Kernels register themselves before this file's variables are initialised.
std::map<const void*, std::string>& kernel_names() {
  static std::map<const void*, std::string> names;
  return names;
}

cudaFuncAttributes& attributes_of(const void* kernel) {
  const std::string& name = kernel_names().at(kernel);
  if (!kernels.contains(name)) throw std::logic_error("no resources were recorded for " + name);
  return kernels.at(name);
}

std::string why_refused(const cudaFuncAttributes& kernel, dim3 grid, dim3 block,
                        std::size_t shared) {
  const auto fits = [](dim3 shape, const int* limits) {
    const auto within = [](unsigned side, int limit) {
      return side > 0 && std::cmp_less_equal(side, limit);
    };
    return within(shape.x, limits[0]) && within(shape.y, limits[1]) && within(shape.z, limits[2]);
  };
  if (!fits(grid, properties.maxGridSize)) return "a side of its grid is out of range";
  if (!fits(block, properties.maxThreadsDim)) return "a side of its block is out of range";
  if (std::cmp_greater(block.x * block.y * block.z, kernel.maxThreadsPerBlock))
    return "its block is above the kernel's " + std::to_string(kernel.maxThreadsPerBlock) +
           " threads";
  if (std::cmp_greater(shared, kernel.maxDynamicSharedSizeBytes))
    return "it takes " + std::to_string(shared) + " bytes of dynamic shared memory";
  return "";
}

cudaError_t launch(const void* kernel, dim3 grid, dim3 block, std::size_t shared) {
  const std::string refusal = why_refused(attributes_of(kernel), grid, block, shared);
  if (refusal.empty()) ++launches.accepted;
  if (launches.refusal.empty()) launches.refusal = refusal;
  return cudaSuccess;
}

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared;
} pushed;

// For a graph or a node, of which the stub keeps nothing.
template <class Handle>
cudaError_t hand_out(Handle* handle) {
  *handle = reinterpret_cast<Handle>(&properties);
  return cudaSuccess;
}

}  // namespace

void pose_as(const std::string& gpu) {
  const std::map<std::string, Gpu> gpus{
      {"V100", {7, 0, 80, 2048, 32, 96, 0}},   {"T4", {7, 5, 40, 1024, 16, 64, 0}},
      {"A100", {8, 0, 108, 2048, 32, 164, 1}}, {"L40S", {8, 9, 142, 1536, 24, 100, 1}},
      {"H100", {9, 0, 132, 2048, 32, 228, 1}}, {"B200", {10, 0, 148, 2048, 32, 228, 1}}};
  const Gpu& chosen = gpus.at(gpu);
  properties.major = chosen.major;
  properties.minor = chosen.minor;
  properties.multiProcessorCount = chosen.multiprocessors;
  properties.maxThreadsPerMultiProcessor = chosen.resident_threads;
  properties.maxBlocksPerMultiProcessor = chosen.resident_blocks;
  properties.sharedMemPerMultiprocessor = chosen.shared_kib * kib;
  properties.reservedSharedMemPerBlock = chosen.reserved_kib * kib;
  properties.sharedMemPerBlockOptin = (chosen.shared_kib - chosen.reserved_kib) * kib;
  properties.sharedMemPerBlock = 48 * kib;
  properties.regsPerBlock = properties.regsPerMultiprocessor = registers_per_multiprocessor;
  properties.warpSize = 32;
  properties.maxThreadsPerBlock = 1024;
  std::ranges::copy(std::initializer_list{1024, 1024, 64}, properties.maxThreadsDim);
  std::ranges::copy(std::initializer_list{0x7fffffff, 65535, 65535}, properties.maxGridSize);
}

void learn_kernels(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::string name;
  for (cudaFuncAttributes kernel{};
       file >> name >> kernel.numRegs >> kernel.sharedSizeBytes >> kernel.maxThreadsPerBlock;) {
    // A thread gets its registers in eights, and a block its warps in fours.
    const int threads = registers_per_multiprocessor / ((kernel.numRegs + 7) / 8 * 8) / 128 * 128;
    kernel.maxThreadsPerBlock = std::min(kernel.maxThreadsPerBlock, threads);
    kernel.maxDynamicSharedSizeBytes = 48 * kib - static_cast<int>(kernel.sharedSizeBytes);
    kernel.ptxVersion = 90;  // CUB picks its tiles by this, and is compiled only for Hopper
    kernels[name] = kernel;
  }
}

Launches take_launches() { return std::exchange(launches, {}); }

// NOLINTBEGIN(bugprone-reserved-identifier): the names that nvcc's code calls
extern "C" {

void** __cudaRegisterFatBinary(void*) { return reinterpret_cast<void**>(&properties); }
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
char __cudaInitModule(void**) { return 1; }
void __cudaRegisterVar(void**, char*, char*, const char*, int, size_t, int, int) {}
void __cudaRegisterFunction(void**, const char* kernel, char*, const char* name, int, uint3*,
                            uint3*, dim3*, dim3*, int*) {
  kernel_names()[kernel] = name;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, CUstream_st*) {
  pushed = {grid, block, shared};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, void*) {
  *grid = pushed.grid;
  *block = pushed.block;
  *shared = pushed.shared;
  return cudaSuccess;
}

cudaError_t __cudaGetKernel(const void** handle, const void* kernel) {
  *handle = kernel;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void**, size_t shared,
                               cudaStream_t) {
  return launch(kernel, grid, block, shared);
}

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void**, size_t shared,
                             cudaStream_t) {
  return launch(kernel, grid, block, shared);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void**,
                                        size_t shared, cudaStream_t) {
  return launch(kernel, grid, block, shared);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* call, const void* kernel, void**) {
  return launch(kernel, call->gridDim, call->blockDim, call->dynamicSmemBytes);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t, const cudaGraphNode_t*,
                                   size_t, const cudaKernelNodeParams* call) {
  launch(call->func, call->gridDim, call->blockDim, call->sharedMemBytes);
  return hand_out(node);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* into, int) {
  *into = properties;
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  const std::map<cudaDeviceAttr, int> known{
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, properties.sharedMemPerBlockOptin},
      {cudaDevAttrMultiProcessorCount, properties.multiProcessorCount}};
  if (!known.contains(attribute)) return cudaErrorNotSupported;
  *value = known.at(attribute);
  return cudaSuccess;
}

// It is only asked in order to size a grid.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*, int,
                                                                   size_t, unsigned) {
  *blocks = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  *attributes = attributes_of(kernel);
  return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
  cudaFuncAttributes& attributes = attributes_of(kernel);
  if (value + attributes.sharedSizeBytes > properties.sharedMemPerBlockOptin)
    return cudaErrorInvalidValue;
  attributes.maxDynamicSharedSizeBytes = value;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t) {
  if (kind == cudaMemcpyDeviceToHost) std::memcpy(to, from, bytes);
  return cudaSuccess;
}

const char* cudaGetErrorString(cudaError_t) { return "the stub refused it"; }
const char* cudaGetErrorName(cudaError_t error) { return cudaGetErrorString(error); }
cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaSetDevice(int) { return cudaSuccess; }
cudaError_t cudaMemsetAsync(void*, int, size_t, cudaStream_t) { return cudaSuccess; }
cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaSuccess; }
cudaError_t cudaMemcpyToSymbol(const void*, const void*, size_t, size_t, cudaMemcpyKind) {
  return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) { return cudaSuccess; }
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t* graph) { return hand_out(graph); }
cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) { return hand_out(graph); }
cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t, const cudaGraphNode_t*,
                                  size_t) {
  return hand_out(node);
}
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t*, const cudaGraphNode_t*,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData*,
#endif
                                     size_t) {
  return cudaSuccess;
}
cudaError_t cudaGraphInstantiate(cudaGraphExec_t* made, cudaGraph_t, unsigned long long) {
  return hand_out(made);
}
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t) { return cudaSuccess; }
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t) { return cudaSuccess; }
cudaError_t cudaGraphDestroy(cudaGraph_t) { return cudaSuccess; }
}
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace study::stub
