#include "bench/trace/collector/region_recorder.hpp"

namespace study {
namespace {

constexpr std::size_t deepest_region = 64;

}  // namespace

void RegionRecorder::open(Moment now, std::string_view name, Handle handle) {
  auto& stack = open_[now.thread];
  // A program that forgets to close its regions would have a longer path at every step.
  if (stack.size() == deepest_region) close(now, stack.back().handle);
  const EntryId region = ledger_.region_entry(current(now.thread), name);
  ledger_.visit_region(region, now.time);
  stack.push_back({region, handle, now.time});
  note_change(now);
}

void RegionRecorder::close(Moment now, Handle handle) {
  const auto close_in = [&](std::uint32_t thread, std::vector<Open>& stack) {
    const auto found = std::find_if(stack.rbegin(), stack.rend(),
                                    [&](const Open& each) { return each.handle == handle; });
    if (found == stack.rend()) return false;
    ledger_.region(found->region).total_us += microseconds(now.time - found->since);
    ledger_.add_event({found->since, now.time, found->region, thread, Event::Of::region, false});
    stack.erase(found.base() - 1);
    note_change({thread, now.time});
    return true;
  };
  const bool nests = handle.first == Source::kokkos_region || handle.first == Source::nvtx_domain;
  if (close_in(now.thread, open_[now.thread]) || nests) return;
  for (auto& [thread, stack] : open_) {
    if (close_in(thread, stack)) return;
  }
}

EntryId RegionRecorder::current(std::uint32_t thread) const {
  const auto found = open_.find(thread);
  return found == open_.end() || found->second.empty() ? 0 : found->second.back().region;
}

void RegionRecorder::note_change(Moment now) {
  ledger_.past().regions.add_change(now.time, current(now.thread));
}

void RegionRecorder::settle(std::vector<Region>& regions, Nanoseconds now) const {
  for (const auto& [thread, stack] : open_) {
    for (const Open& each : stack) regions[each.region].total_us += microseconds(now - each.since);
  }
}

}  // namespace study
