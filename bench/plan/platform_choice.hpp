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

}  // namespace study
