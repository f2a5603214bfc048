// What --size beyond-cache runs. CPUs' caches differ too much for one default size to suit all.
#include <algorithm>

#include "bench/plan/instances.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {

Instance beyond_the_cache(const RegisteredWorkload& workload, Type type, Instance instance,
                          const DeviceInfo& device) {
  if (workload.ceiling == Ceiling::none || workload.compute_bound || instance.matrix)
    return instance;
  const auto footprint_of = [&](const Instance& tried) {
    const auto setup = declared(workload, type, tried);
    return setup ? footprint_bytes(setup->buffers()) : 0;
  };
  while (footprint_of(instance) < static_cast<double>(least_beyond_cache(device))) {
    Instance larger = instance;
    *std::ranges::min_element(larger.size) *= 2;
    if (footprint_of(larger) <= footprint_of(instance)) break;
    instance = larger;
  }
  return instance;
}

}  // namespace study
