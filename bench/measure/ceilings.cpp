#include "bench/measure/ceilings.hpp"

#include <algorithm>

#include "bench/base/interrupt.hpp"
#include "bench/base/statistics.hpp"

namespace study {
namespace {

double median_time_us(Device& device, const Work& work, Cache cache) {
  const int repeats = device.backend() == Backend::cuda ? 31 : 5;
  Samples times;
  for (int i = 0; i <= repeats; ++i) {
    throw_if_interrupted();
    const double time = device.time_us(work, Timer::events, cache, device.stream());
    if (i > 0) times.push_back(time);  // the first run warms up
  }
  return median(times);
}

}  // namespace

void measure_ceilings(Device& device, Context& context) {
  constexpr Index mebibyte = 1 << 20;
  const bool on_gpu = device.backend() == Backend::cuda;
  const Index wanted =
      on_gpu ? 1024 * mebibyte
             : std::clamp(3 * device.info().cache_bytes, 64 * mebibyte, 1024 * mebibyte);
  const Index bytes =
      round_up(std::min(wanted, static_cast<Index>(device.free_bytes() / 4)), mebibyte);
  for (const Ceiling ceiling : {Ceiling::copy, Ceiling::read, Ceiling::write}) {
    const double moved = static_cast<double>(bytes) * (ceiling == Ceiling::copy ? 2 : 1);
    // On the host the buffer evicts itself, and a flush would double the wait.
    const double time = median_time_us(device, device.ceiling_work(ceiling, bytes),
                                       on_gpu ? Cache::cold : Cache::warm);
    context.ceilings_gbps.at(static_cast<std::size_t>(ceiling)) = moved / time / 1e3;
  }
  if (const Work empty = device.empty_launch())
    context.empty_launch_us = median_time_us(device, empty, Cache::warm);
}

}  // namespace study
