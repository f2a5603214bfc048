// The totals of one process. Every table has a limit, so that no program makes them grow for ever.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "bench/trace/part.hpp"

namespace study {

using Nanoseconds = std::uint64_t;
using EntryId = std::uint32_t;  // a place in one of the ledger's tables

constexpr double microseconds(Nanoseconds time) { return static_cast<double>(time) / 1e3; }

// Where a kernel was launched, as Kokkos tells it. The texts are entries.
struct Site {
  EntryId label = 0;
  EntryId region = 0;
  Pattern pattern = Pattern::none;
};

class Ledger {
 public:
  static constexpr std::size_t most_entries = 4096;
  static constexpr std::size_t most_events = std::size_t{1} << 20;
  static constexpr std::size_t longest_text = 4096;

  explicit Ledger(bool keeps_timeline = false);

  // Entry 0 is the empty text.
  EntryId text_entry(std::string_view text);
  std::string_view text(EntryId entry) const { return texts_[entry]; }

  // A kernel on the CPU has no symbol.
  EntryId kernel_entry(const Site& site, std::string_view symbol, int device = 0);
  Kernel& kernel(EntryId entry) { return part_.process.work.kernels[entry]; }

  EntryId operation_entry(OperationKind kind, std::string_view name, EntryId region, EntryId after);
  Operation& operation(EntryId entry) { return part_.process.work.operations[entry]; }
  // Counts it, and as a repeat if the process has launched a kernel since it last came.
  void count_operation(EntryId entry, double bytes);
  void count_user_launch() { ++user_launches_; }

  void add_event(const Event& event);

  Process& process() { return part_.process; }
  const ProcessPart& part() const { return part_; }

 private:
  static constexpr EntryId others = 1;

  ProcessPart part_;
  bool keeps_timeline_;
  std::deque<std::string> texts_;  // which never moves them, for the views below
  std::unordered_map<std::string_view, EntryId> text_entries_;
  std::map<std::tuple<EntryId, EntryId, Pattern, EntryId, int>, EntryId> kernel_entries_;
  std::map<std::tuple<OperationKind, EntryId, EntryId, EntryId>, EntryId> operation_entries_;
  Index user_launches_ = 0;
  std::vector<Index> launches_when_last_seen_;  // by operation
};

}  // namespace study
