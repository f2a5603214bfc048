#include "bench/plan/host_system.hpp"

#include <omp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>

#include "bench/base/text.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

// The rest of the first line that starts with `key`.
std::string field(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) return trim(line.substr(key.size()));
  }
  return "";
}

double number(const fs::path& path, std::string_view key = "") {
  return std::strtod(field(path, key).c_str(), nullptr);
}

// A batch job's limit is set on some ancestor of our cgroup. File pages can be reclaimed.
double free_in_cgroup(double available) {
  const fs::path root = "/sys/fs/cgroup";
  for (fs::path group = fs::path(field("/proc/self/cgroup", "0::")).relative_path();;
       group = group.parent_path()) {
    const fs::path folder = root / group;
    if (const double limit = number(folder / "memory.max"); limit > 0) {
      available = std::min(available, limit - number(folder / "memory.stat", "anon "));
    }
    if (group.empty()) return available;
  }
}

}  // namespace

Index last_level_cache_bytes(const fs::path& folder, const cpu_set_t& processors, int threads) {
  std::set<std::string> sharers;
  double largest_kib = 0;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (!CPU_ISSET(processor, &processors)) continue;
    fs::path last;
    for (int index = 0;; ++index) {
      const fs::path cache = folder / fmt::format("cpu{}/cache/index{}", processor, index);
      if (field(cache / "size").empty()) break;
      last = cache;
    }
    if (last.empty()) continue;
    sharers.insert(field(last / "shared_cpu_list"));
    largest_kib = std::max(largest_kib, number(last / "size"));
  }
  if (largest_kib == 0) return Index{32} << 20;
  return static_cast<Index>(largest_kib) * 1024 * std::min<Index>(std::ssize(sharers), threads);
}

DeviceInfo cpu_info() {
  const std::string model = field("/proc/cpuinfo", "model name\t:");
  const int threads = omp_get_max_threads();
  return {
      .name = model.empty() ? "CPU" : model,
      .multiprocessors = threads,
      .cache_bytes = last_level_cache_bytes("/sys/devices/system/cpu", given_processors(), threads),
      .memory_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)};
}

double free_host_bytes() {
  double available = free_in_cgroup(1024 * number("/proc/meminfo", "MemAvailable:"));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
    available = std::min(available, static_cast<double>(limit.rlim_cur) -
                                        1024 * number("/proc/self/status", "VmSize:"));
  }
  return std::max(available, 0.0);
}

}  // namespace study
