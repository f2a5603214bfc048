#include "bench/measure/device/gpu_clock.hpp"

#include <cmath>

#include "bench/base/statistics.hpp"

namespace study {

GpuClock::GpuClock(Device& device, const std::string& pci_bus_id)
    : device_(device), reasons_(pci_bus_id) {
  const std::size_t bytes = device.info().multiprocessors * sizeof(ClockMark);
  on_device_ = device.allocate(bytes, Memory::device);
  device.fill(on_device_.get(), 0, bytes);
}

std::vector<ClockMark> GpuClock::mark() {
  const int count = device_.info().multiprocessors;
  std::vector<ClockMark> marks(count);
  queue_clock_marks(reinterpret_cast<ClockMark*>(on_device_.get()), count, device_.stream());
  device_.copy(marks.data(), on_device_.get(), count * sizeof(ClockMark));
  return marks;
}

void GpuClock::start() { at_start_ = mark(); }

ClockReading GpuClock::read() {
  const std::vector<ClockMark> at_end = mark();
  std::vector<double> clocks;
  for (std::size_t i = 0; i < at_end.size(); ++i) {
    const ClockMark& first = at_start_.at(i);
    const ClockMark& last = at_end[i];
    if (first.nanoseconds == 0 || last.nanoseconds <= first.nanoseconds) continue;
    clocks.push_back(1e3 * static_cast<double>(last.cycles - first.cycles) /
                     static_cast<double>(last.nanoseconds - first.nanoseconds));
  }
  // Where a GPU is shared, a multiprocessor's count can start again.
  const double mhz = clocks.empty() ? 0 : median(clocks);
  return {mhz > 0 && mhz < 1e5 ? static_cast<int>(std::lround(mhz)) : 0, reasons_.now()};
}

}  // namespace study
