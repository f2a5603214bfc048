#include "bench/analysis/rules/speed.hpp"

#include <cmath>

namespace study {
namespace {

constexpr double same_time_within = 1.25;

double each_us(const KernelShape& shape) {
  return shape.total_us / static_cast<double>(shape.launch.count);
}

// A kernel that clearly beats the time to move its arrays touches only a part of them, unless the
// cache holds much of them.
std::optional<double> estimated_bytes(const KernelShape& shape, const Gpu& gpu) {
  constexpr double clearly_beaten = 1.1;
  const double bytes = shape.arrays ? shape.arrays->moved_bytes : shape.reached_bytes;
  // What stays in the cache may be both read and written there, at about twice the speed.
  const double from_memory = std::max(bytes / 2, bytes - 2 * gpu.cache_bytes);
  if (bytes <= 0 || !(from_memory <= clearly_beaten * ceiling_gbps(gpu) * 1e3 * each_us(shape)))
    return std::nullopt;
  return bytes;
}

// The traced time, since the profiler hides page faults. But launches that took far longer under it
// were larger than the typical one, or lost the cache's help.
double counted_launch_us(const Kernel& kernel, const Counters& counters) {
  const KernelShape* shape = main_shape(kernel);
  const double traced_us = shape == nullptr ? 0 : each_us(*shape);
  return counters.time_us <= same_time_within * traced_us ? traced_us : counters.time_us;
}

std::optional<double> estimated_gbps(const Kernel& kernel, const Gpu& gpu) {
  constexpr double least_known_share = 0.8;
  double bytes = 0;
  double time_us = 0;
  for (const KernelShape& shape : kernel.shapes) {
    const auto own = estimated_bytes(shape, gpu);
    if (!own) continue;
    bytes += *own * static_cast<double>(shape.launch.count);
    time_us += shape.total_us;
  }
  if (time_us <= 0 || time_us < least_known_share * kernel.total_us) return std::nullopt;
  return bytes / time_us / 1e3;
}

// A file is no place for digits that mean nothing.
std::optional<double> to_four_digits(std::optional<double> value) {
  if (!value || !(*value > 1e-9) || *value > 1e15) return std::nullopt;
  const double scale = std::pow(10, 3 - std::floor(std::log10(*value)));
  return std::round(*value * scale) / scale;
}

}  // namespace

bool may_be_bound_by_arithmetic(const Kernel& kernel) {
  // A GPU does about this many operations in the time that it takes to load a value.
  constexpr Index most_operations_an_access = 32;
  const auto& code = kernel.instructions;
  return code && !kernel.counters &&
         (code->computing_loops > 0 ||
          code->f32 + code->f64 > most_operations_an_access * code->accesses);
}

bool is_short(const KernelShape& shape) { return each_us(shape) < shortest_shaped_launch_us; }

std::optional<double> floor_share(const Kernel& kernel, const KernelShape& shape, const Gpu& gpu) {
  const auto share_of = [&](double bytes, double time_us) {
    return std::min(1.0, bytes / (ceiling_gbps(gpu) * 1e3 * time_us));
  };
  const auto bytes = estimated_bytes(shape, gpu);
  const auto& counters = kernel.counters;
  // The counters can show that it touches less. What it writes last is still in the cache.
  if (counters && counters->dram_bytes > 0 && counters->time_us > 0 && gpu.peak_gbps > 0 &&
      &shape == main_shape(kernel) && (!bytes || *bytes > counters->dram_bytes + gpu.cache_bytes))
    return share_of(counters->dram_bytes, counted_launch_us(kernel, *counters));
  return bytes ? std::optional(share_of(*bytes, each_us(shape))) : std::nullopt;
}

bool has_queued_atomics(const Counters& counters) {
  // A queue for one f64 keeps its slice only a third busy.
  constexpr double least_busy = 0.2;
  constexpr double least_factor = 2;
  return counters.atomics > 0 &&
         counters.atomics_busy >= std::max(least_busy, least_factor * counters.l2_busy);
}

Limit nearest_limit(const Kernel& kernel) {
  using enum Bound;
  const Counters counters = kernel.counters.value_or(Counters{});
  if (counters.time_us <= 0) return {latency, 0, "unknown"};
  const std::initializer_list<Limit> limits{
      {atomics, has_queued_atomics(counters) ? 1 : counters.atomics_busy,
       "a slice of the L2, with atomics"},
      {memory, counters.dram_busy, "DRAM"},
      {memory, counters.l2_busy, "the L2"},
      {memory, counters.l1_busy, "the L1 and shared memory"},
      {arithmetic, counters.f64_busy, "the f64 units"},
      {arithmetic, counters.f32_busy, "the f32 units"},
      {arithmetic, counters.special_busy, "the special function units"},
      {arithmetic, counters.tensor_busy, "the tensor cores"},
      {arithmetic, counters.issue_busy, "the issue slots"}};
  Limit limit = std::ranges::max(limits, {}, &Limit::share);
  const double pace = counters.time_us / counted_launch_us(kernel, counters);
  limit.share =
      std::min(1.0, limit.share / reached_share_of_peak * (pace * same_time_within < 1 ? pace : 1));
  return limit;
}

double limit_share(const Kernel& kernel, const KernelShape& shape, const Gpu& gpu) {
  return std::max(floor_share(kernel, shape, gpu).value_or(0), nearest_limit(kernel).share);
}

Speed speed_of(const Kernel& kernel, const Gpu& gpu) {
  const KernelShape* shape = main_shape(kernel);
  if (shape == nullptr) return {};
  Speed speed{.gbps = estimated_gbps(kernel, gpu)};
  if (const auto& counters = kernel.counters; counters && counters->time_us > 0) {
    const double time_us = counted_launch_us(kernel, *counters);
    const Limit limit = nearest_limit(kernel);
    speed.is_measured = counters->dram_bytes > 0;
    if (speed.is_measured) speed.gbps = counters->dram_bytes / time_us / 1e3;
    speed.gflops = to_four_digits((counters->f32_flops + counters->f64_flops) / time_us / 1e3);
    speed.bound = limit.share >= least_bounding_share ? limit.bound
                  : is_short(*shape)                  ? Bound::launches
                                                      : Bound::latency;
  }
  if (speed.gbps) speed.ceiling_share = to_four_digits(*speed.gbps / ceiling_gbps(gpu));
  speed.gbps = to_four_digits(speed.gbps);
  return speed;
}

}  // namespace study
