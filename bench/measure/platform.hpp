#pragma once

#include <array>
#include <memory>
#include <string>

#include "bench/measure/device/device.hpp"
#include "bench/plan/options.hpp"
#include "kokkos/support/runtime.hpp"

namespace study {

// The backend that a run uses, and what each implementation lacks there.
struct PlatformChoice {
  Backend backend = Backend::host;
  std::array<std::string, 4> unavailable{};  // by Impl; empty when it can run

  const std::string& why_not(Impl impl) const {
    return unavailable.at(static_cast<std::size_t>(impl));
  }
};

// `no_gpu` is why there is none, or empty. Throws an Error when what was asked for is not there.
PlatformChoice choose_platform(const Settings& settings, const std::vector<Impl>& impls,
                               const KokkosBuild& kokkos, const std::string& no_gpu);

struct Platform : PlatformChoice {
  std::unique_ptr<Device> host;
  std::unique_ptr<Device> gpu;  // null on the host backend
  int gpu_index = 0;

  Device& device(Backend of) const { return of == Backend::cuda ? *gpu : *host; }
  Device& main() const { return device(backend); }
  std::string main_name() const;  // "GPU 1 (GPU-1a2b3c4d)"
};

Platform open_platform(const Settings& settings, const std::vector<Impl>& impls);

}  // namespace study
