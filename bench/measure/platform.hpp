// Opens what a run measures on: its devices, and Kokkos.
#pragma once

#include <memory>
#include <string>

#include "bench/measure/device/device.hpp"
#include "bench/plan/memory_needs.hpp"

namespace study {

// The devices that a run has opened.
struct Platform : PlatformChoice {
  std::unique_ptr<Device> host;
  std::unique_ptr<Device> gpu;  // null on the host backend
  GpuIndex gpu_index{};

  Device& device(Backend of) const { return of == Backend::cuda ? *gpu : *host; }
  Device& main() const { return device(backend); }
  MemoryAmounts free_memory() const { return {host->free_bytes(), gpu ? gpu->free_bytes() : 0}; }
  std::string main_name() const;  // "GPU 1 (GPU-1a2b3c4d)"
};

Platform open_platform(const Settings& settings, const std::vector<Impl>& impls);

// Null where Kokkos cannot run. Throws BadInput for a flag or a tool that it does not take.
std::unique_ptr<KokkosRuntime> start_kokkos(const Platform& platform, const Names& flags);

// The profilers in this process, whose cost is part of every time.
Names loaded_tools(const Names& flags);

}  // namespace study
