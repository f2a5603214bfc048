#include "bench/trace/gpu_events.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "bench/trace/collector/cuda/activity.hpp"
#include "bench/trace/collector/cuda/driver_facts.hpp"

namespace study {
namespace {

struct Delivered {
  std::mutex mutex;
  std::vector<GpuEvent> events;
  int device = 0;
  Index dropped = 0;
};

// Never destroyed, since CUPTI delivers its last records while the process ends.
Delivered& delivered() {
  static auto* const all = new Delivered;
  return *all;
}

template <class Record>
GpuEvent event_of(const CUpti_Activity* activity) {
  const auto& record = *reinterpret_cast<const Record*>(activity);
  GpuEvent event{record.start, static_cast<double>(record.end - record.start) / 1e3};
  delivered().device = static_cast<int>(record.deviceId);
  if constexpr (std::same_as<Record, KernelRecord>) {
    event.symbol = record.name == nullptr ? "(unnamed)" : record.name;
    event.launch = launch_of(record);
  }
  return event;
}

void take_record(const CUpti_Activity* record) {
  const std::scoped_lock lock(delivered().mutex);
  auto& events = delivered().events;
  if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
    events.push_back(event_of<KernelRecord>(record));
  if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) events.push_back(event_of<CopyRecord>(record));
  if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) events.push_back(event_of<FillRecord>(record));
}

void count_dropped(Index records) {
  const std::scoped_lock lock(delivered().mutex);
  delivered().dropped += records;
}

}  // namespace

std::string start_gpu_events() {
  return start_activity({take_record, count_dropped}, [] { return CUPTI_SUCCESS; });
}

std::vector<GpuEvent> take_gpu_events() {
  fetch_records(true);
  const std::scoped_lock lock(delivered().mutex);
  std::vector<GpuEvent> events = std::exchange(delivered().events, {});
  if (std::exchange(delivered().dropped, 0) > 0) throw std::runtime_error("CUPTI lost records");
  std::ranges::sort(events, {}, &GpuEvent::start_ns);
  for (GpuEvent& event : events) {
    if (!event.symbol.empty())
      event.launch.occupancy = occupancy_of(event.launch, delivered().device);
  }
  return events;
}

}  // namespace study
