#pragma once

#include <string>

#include "bench/base/names.hpp"

namespace study {

// Why the driver holds a GPU's clock down, from NVML. That is loaded at run time, since not every
// toolkit has its header, and without it there are no reasons.
class ThrottleReasons {
 public:
  explicit ThrottleReasons(const std::string& pci_bus_id);

  // Such as "power cap" or "thermal".
  Names now() const;

 private:
  void* device_ = nullptr;
  int (*query_)(void* device, unsigned long long* reasons) = nullptr;
};

}  // namespace study
