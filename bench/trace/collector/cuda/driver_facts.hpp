// What the driver says of a GPU and of a kernel. None of it touches the program's streams.
#pragma once

#include <cuda.h>

#include <string>

#include "bench/results/trace/trace.hpp"

namespace study {

Gpu describe_gpu(int device);

// The share of a multiprocessor's threads that can be resident, or 0 if it is unknown.
double occupancy_of(const KernelLaunch& launch, int device);

struct KernelFacts {
  Index local_bytes = 0;
  std::string parameters{};  // as they lie in the constant bank; none before CUDA 12.4
};

KernelFacts facts_of(CUfunction kernel, void** arguments);

}  // namespace study
