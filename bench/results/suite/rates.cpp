#include "bench/results/suite/rates.hpp"

#include <algorithm>

#include "bench/base/statistics.hpp"
#include "common/architecture.hpp"

namespace study {

double median_us(const Row& row) { return median(row.samples); }

double gbps(const Row& row) { return row.cost.bytes / median_us(row) / 1e3; }

double gflops(const Row& row) { return row.cost.flops / median_us(row) / 1e3; }

double per_launch_us(const Row& row) {
  return median_us(row) / static_cast<double>(row.of.size.at(0)) / row.of.steps;
}

std::optional<double> ceiling_share(const Row& row, const Context& context) {
  if (row.ceiling == Ceiling::none || row.backend != context.backend) return std::nullopt;
  const double ceiling =
      context.part_of(row).ceilings_gbps.at(static_cast<std::size_t>(row.ceiling));
  if (ceiling <= 0) return std::nullopt;
  return gbps(row) / ceiling;
}

bool fits_in_cache(const Row& row, const Context& context) {
  const DeviceInfo& device = row.backend == Backend::host ? context.cpu : context.device;
  return row.cost.bytes > 0 && row.footprint_bytes <= static_cast<double>(device.cache_bytes);
}

// STREAM asks the same of its arrays.
Index least_beyond_cache(const DeviceInfo& device) { return 4 * device.cache_bytes; }

Index launch_count(const Row& row) {
  Index count = 0;
  for (const auto& launch : row.launched) count += launch.count;
  return count;
}

const KernelLaunch* main_launch(const Row& row) {
  const auto found = std::ranges::max_element(row.launched, {}, [](const KernelLaunch& launch) {
    return std::pair(launch.time_us, launch.threads() * static_cast<double>(launch.count));
  });
  return found == row.launched.end() ? nullptr : &*found;
}

std::optional<double> kernel_us(const Row& row) {
  double sum = 0;
  for (const auto& launch : row.launched) sum += launch.time_us;
  return sum + row.transfer_us > 0 ? std::optional(sum) : std::nullopt;
}

double median_clock_mhz(const Row& row) {
  return row.clocks_mhz.empty() ? 0 : median({row.clocks_mhz.begin(), row.clocks_mhz.end()});
}

Kernel kernel_of(const Row& row) {
  const Policy launched = policy_in_symbol(row.symbol);
  Kernel kernel{.name = row_text(row),
                .symbol = row.symbol,
                .policy = launched.kind != PolicyKind::none ? launched : policy_in_code(row.policy),
                .author = row.impl == Impl::vendor ? Author::library : Author::user,
                .on_gpu = row.backend == Backend::cuda,
                .launches = launch_count(row),
                .total_us = median_us(row),
                .counters = row.counters};
  for (const KernelLaunch& launch : row.launched) kernel.shapes.push_back({launch, launch.time_us});
  return kernel;
}

Gpu gpu_of(const Context& context) {
  const DeviceInfo& device = context.device;
  const auto capability = static_cast<int>(capability_in(device.architecture));
  return {device.name, device.multiprocessors, multiprocessor_of(capability).threads,
          1.0 * device.clock_mhz, device.peak_gbps};
}

const Row* fastest(const Rows& rows, Impl impl) {
  const Row* best = nullptr;
  for (const Row* row : rows) {
    if (row->impl != impl || !row->timed()) continue;
    if (best == nullptr || median_us(*row) < median_us(*best)) best = row;
  }
  return best;
}

}  // namespace study
