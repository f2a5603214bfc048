// What Linux says about this machine.
#pragma once

#include "bench/results/suite/results.hpp"

namespace study {

DeviceInfo cpu_info();

// What this process may still take: the least of the system's, its cgroup's and its own limit.
double free_host_bytes();

}  // namespace study
