#include "bench/measure/device/throttle_reasons.hpp"

#include <dlfcn.h>

#include <utility>

namespace study {

ThrottleReasons::ThrottleReasons(const std::string& pci_bus_id) {
  void* library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (library == nullptr) return;
  auto* start = reinterpret_cast<int (*)()>(dlsym(library, "nvmlInit_v2"));
  auto* find = reinterpret_cast<int (*)(const char*, void**)>(
      dlsym(library, "nvmlDeviceGetHandleByPciBusId_v2"));
  if (start == nullptr || find == nullptr || start() != 0 ||
      find(pci_bus_id.c_str(), &device_) != 0)
    return;
  query_ = reinterpret_cast<decltype(query_)>(
      dlsym(library, "nvmlDeviceGetCurrentClocksThrottleReasons"));
}

Names ThrottleReasons::now() const {
  unsigned long long bits = 0;
  if (query_ == nullptr || query_(device_, &bits) != 0) return {};
  Names reasons;
  // The other bits say that the GPU is idle, or that its clock was set on purpose.
  for (const auto& [mask, name] : {std::pair{0x04U, "power cap"},
                                   {0x08U, "hardware slowdown"},
                                   {0x10U, "sync boost"},
                                   {0x60U, "thermal"},
                                   {0x80U, "power brake"}}) {
    if ((bits & mask) != 0) reasons.emplace_back(name);
  }
  return reasons;
}

}  // namespace study
