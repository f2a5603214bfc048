#pragma once

#include <array>
#include <string>

#include "bench/plan/options.hpp"
#include "kokkos/support/runtime.hpp"

namespace study {

// The backend that a run uses, and what each implementation lacks there.
struct PlatformChoice {
  Backend backend = Backend::host;
  std::array<std::string, 5> unavailable{};  // by Impl; empty when it can run

  const std::string& why_not(Impl impl) const {
    return unavailable.at(static_cast<std::size_t>(impl));
  }
};

// `no_gpu` is why there is none, or empty. Throws an Error when what was asked for is not there.
PlatformChoice choose_platform(const Settings& settings, const std::vector<Impl>& impls,
                               const KokkosBuild& kokkos, const std::string& no_gpu);

// Kokkos numbers the GPUs along KOKKOS_VISIBLE_DEVICES, so one GPU may have two indices.
struct GpuIndex {
  int cuda = 0;
  int kokkos = 0;
};

// `visible` is that variable, or null. Throws an Error unless the choice is among the `count` GPUs.
GpuIndex choose_gpu(const Settings& settings, int count, const char* visible);

}  // namespace study
