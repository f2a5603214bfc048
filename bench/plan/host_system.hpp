// What Linux says about this machine.
#pragma once

#include <filesystem>

#include "bench/base/processors.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

DeviceInfo cpu_info();

// A server has such a cache for each socket or chiplet, and this is the sum of those that so many
// threads can use. `folder` is /sys/devices/system/cpu.
Index last_level_cache_bytes(const std::filesystem::path& folder, const cpu_set_t& processors,
                             int threads);

// What this process may still take: the least of the system's, its cgroup's and its own limit.
double free_host_bytes();

}  // namespace study
