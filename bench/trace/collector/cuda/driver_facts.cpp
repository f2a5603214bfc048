#include "bench/trace/collector/cuda/driver_facts.hpp"

#include <cuda_occupancy.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <fstream>

#include "bench/trace/collector/cuda/libraries.hpp"

namespace study {
namespace {

int attribute(CUdevice_attribute which, int device) {
  int value = 0;
  STUDY_DRIVER(cuDeviceGetAttribute, &value, which, device);
  return value;
}

// In sysfs, a GPU's slot says "32.0 GT/s PCIe" and a transfer is about a bit. A virtual machine
// may hide them, and then the link is taken to be the fastest that the GPU's generation has.
double link_gbps(int device) {
  std::array<char, 32> address{};
  STUDY_DRIVER(cuDeviceGetPCIBusId, address.data(), static_cast<int>(address.size()), device);
  std::ranges::transform(address, address.begin(), [](char c) { return std::tolower(c); });
  const auto at_most = [&](double most, const char* file) {
    double number = 0;
    std::ifstream(std::string("/sys/bus/pci/devices/") + address.data() + file) >> number;
    return number > 0 ? std::min(number, most) : most;
  };
  const int major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  const double transfers = major >= 9 ? 32 : major == 8 ? 16 : 8;
  return at_most(transfers, "/../max_link_speed") * at_most(16, "/current_link_width") / 8;
}

double f32_lanes(int device) {
  const int major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  const int minor = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  return major == 7 || (major < 9 && minor == 0) ? 64 : 128;
}

}  // namespace

Gpu describe_gpu(int device) {
  std::array<char, 256> name{"an unknown GPU"};
  STUDY_DRIVER(cuDeviceGetName, name.data(), static_cast<int>(name.size()), device);
  const double memory_khz = attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, device);
  const double bus_bytes = attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, device) / 8.0;
  Gpu gpu{.name = name.data(),
          .multiprocessors = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device),
          .resident_threads = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, device),
          .clock_mhz = attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE, device) / 1e3,
          .peak_gbps = 2 * memory_khz * bus_bytes / 1e6,
          .cache_bytes = 1.0 * attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, device),
          .link_gbps = link_gbps(device)};
  gpu.f32_gflops = 2 * f32_lanes(device) * gpu.multiprocessors * gpu.clock_mhz / 1e3;
  gpu.f64_gflops =
      gpu.f32_gflops /
      std::max(1, attribute(CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, device));
  return gpu;
}

double occupancy_of(const KernelLaunch& launch, int device) {
  const auto of = [device](CUdevice_attribute which) { return attribute(which, device); };
  cudaOccDeviceProp gpu;
  gpu.computeMajor = of(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  gpu.computeMinor = of(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  gpu.maxThreadsPerBlock = of(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  gpu.maxThreadsPerMultiprocessor = of(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  gpu.regsPerBlock = of(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
  gpu.regsPerMultiprocessor = of(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR);
  gpu.warpSize = of(CU_DEVICE_ATTRIBUTE_WARP_SIZE);
  gpu.sharedMemPerBlock = of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  gpu.sharedMemPerMultiprocessor = of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
  gpu.numSms = of(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  gpu.sharedMemPerBlockOptin = of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  gpu.reservedSharedMemPerBlock = of(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK);
  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = INT_MAX;
  kernel.numRegs = launch.registers;
  // It did launch, so it was allowed its shared memory.
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = launch.shared_bytes;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  const auto threads = static_cast<int>(launch.block.threads());
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &gpu, &kernel, &state, threads,
                                              launch.shared_bytes) != CUDA_OCC_SUCCESS)
    return 0;
  return 1.0 * result.activeBlocksPerMultiprocessor * threads / gpu.maxThreadsPerMultiprocessor;
}

KernelFacts facts_of(CUfunction kernel, void** arguments) {
  // The runtime launches a handle that stands for the function in every context.
  CUfunction function = nullptr;
  int local_bytes = 0;
  if (STUDY_DRIVER(cuFuncGetAttribute, &local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, kernel)) {
    function = kernel;
  } else if (STUDY_DRIVER(cuKernelGetFunction, &function, reinterpret_cast<CUkernel>(kernel))) {
    STUDY_DRIVER(cuFuncGetAttribute, &local_bytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, function);
  }
  KernelFacts facts{local_bytes};
  // Spelled out, since the headers before CUDA 12.4 lack it.
  using ParameterInfo = CUresult(CUfunction, std::size_t, std::size_t*, std::size_t*);
  std::size_t offset = 0;
  std::size_t size = 0;
  for (std::size_t i = 0; function != nullptr && arguments != nullptr; ++i) {
    if (!call_driver<ParameterInfo>("cuFuncGetParamInfo", function, i, &offset, &size)) break;
    facts.parameters.resize(offset);
    facts.parameters.append(static_cast<const char*>(arguments[i]), size);
  }
  return facts;
}

}  // namespace study
