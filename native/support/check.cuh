#pragma once

#include <cuda_runtime.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

namespace study {

inline void check_cuda(cudaError_t status, const char* call) {
  if (status == cudaSuccess) return;
  // Clear the error, or the next configuration would be blamed for it.
  static_cast<void>(cudaGetLastError());
  throw std::runtime_error(std::string(call) + " failed: " + cudaGetErrorString(status));
}

// Shared ownership of a CUDA handle. A destructor cannot throw, so a failed release is printed.
template <class T, class Release>
std::shared_ptr<T> owned(T* handle, Release release) {
  return {handle, [release](T* done) {
            const auto status = static_cast<int>(release(done));
            if (status != 0)
              std::cerr << "study: releasing a CUDA resource failed with code " << status << '\n';
          }};
}

}  // namespace study

#define STUDY_CUDA(call) ::study::check_cuda((call), #call)
