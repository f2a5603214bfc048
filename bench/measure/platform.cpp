#include "bench/measure/platform.hpp"

#include "bench/base/text.hpp"

namespace study {

Platform open_platform(const Settings& settings, const std::vector<Impl>& impls) {
  Platform platform{
      choose_platform(settings, impls, kokkos_build(), why_no_gpu()), open_host(), {}};
  if (platform.backend == Backend::host) return platform;
  // A rank that the scheduler has bound to a GPU sees only that one.
  platform.gpu_index = settings.device.value_or(settings.gpu_slot % gpu_count());
  platform.gpu = open_gpu(platform.gpu_index);
  return platform;
}

std::string Platform::main_name() const {
  return gpu ? fmt::format("GPU {} ({})", gpu_index, gpu->info().id) : "this node's CPU";
}

}  // namespace study
