// The regions that each thread of the host is in.
#pragma once

#include <utility>

#include "bench/trace/collector/ledger.hpp"

namespace study {

struct Moment {
  std::uint32_t thread;
  Nanoseconds time;
};

class RegionRecorder {
 public:
  enum class Source : std::uint8_t { kokkos_region, kokkos_section, nvtx_domain, nvtx_range };
  // What closes a region. Those of Kokkos and of each NVTX domain nest, so they share one.
  using Handle = std::pair<Source, std::uint64_t>;

  explicit RegionRecorder(Ledger& ledger) : ledger_(ledger) {}

  void open(Moment now, std::string_view name, Handle handle = {});
  // The thread's latest with that handle. Another thread may close one that does not nest.
  void close(Moment now, Handle handle = {});
  EntryId current(std::uint32_t thread) const;

  // Adds the time so far of the regions that are still open, to a copy of the ledger's.
  void settle(std::vector<Region>& regions, Nanoseconds now) const;

 private:
  struct Open {
    EntryId region;
    Handle handle;
    Nanoseconds since;
  };

  void note_change(Moment now);

  Ledger& ledger_;
  std::unordered_map<std::uint32_t, std::vector<Open>> open_;
};

}  // namespace study
