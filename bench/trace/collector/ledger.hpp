// The tables of one process. Every table has a limit, so that no program makes them grow for ever.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "bench/trace/collector/course_recorder.hpp"
#include "bench/trace/collector/history.hpp"
#include "bench/trace/part.hpp"

namespace study {

// Where a kernel was launched, as Kokkos tells it.
struct Site {
  EntryId label = 0;  // among the texts
  EntryId region = 0;
  Pattern pattern = Pattern::none;
};

struct HostsPast {
  History regions{0};
  History mpi_calls{no_entry};  // as operations, of the threads that launch kernels
};

class Ledger {
 public:
  static constexpr std::size_t most_entries = 4096;
  static constexpr std::size_t most_events = std::size_t{1} << 20;
  // Of names that differ only in their numbers. Any more are one name.
  static constexpr int most_numbered = 16;

  explicit Ledger(bool keeps_timeline = false);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  // Entry 0 is the empty text, and the region that stands for none.
  EntryId label_entry(std::string_view label);
  EntryId region_entry(EntryId parent, std::string_view name);
  void visit_region(EntryId entry, Nanoseconds now);
  Region& region(EntryId entry) { return part_.process.work.regions[entry]; }

  // A kernel on the CPU has no symbol.
  EntryId kernel_entry(const Site& site, std::string_view symbol, int device = 0);
  Kernel& kernel(EntryId entry) { return part_.process.work.kernels[entry]; }
  // Kokkos tells no tool the label of a kernel in a graph, so that is found when the graph is
  // built.
  void label_graph_kernel(std::string_view symbol, std::string_view label);
  EntryId graph_label(std::string_view symbol);

  Place add_launch(EntryId kernel, Nanoseconds now);
  Place add_graph_launch(const void* graph, EntryId region, Nanoseconds now);
  Position position() const { return recorder_.now(); }
  // Whether it has launched nothing new for so long that its loop must be under way.
  bool has_settled() const;

  EntryId operation_entry(OperationKind kind, std::string_view name, EntryId region, EntryId after);
  const Operation& operation(EntryId entry) const { return part_.process.work.operations[entry]; }
  // Counts it, and as a repeat if the process has launched a kernel since it last came.
  void count_operation(EntryId entry, double bytes);

  void add_arguments(LaunchArguments arguments);
  void add_event(const Event& event);

  Process& process() { return part_.process; }
  Course& course() { return part_.course; }
  ProcessPart& part() { return part_; }
  HostsPast& past() { return past_; }

 private:
  static constexpr EntryId others = 1;
  using SeriesKey =
      std::pair<const void*, EntryId>;  // a graph and its region, or null and a kernel

  EntryId text_entry(std::string_view text);
  Place add_to_series(SeriesKey key, Nanoseconds now);

  ProcessPart part_;
  CourseRecorder recorder_{part_.course};
  HostsPast past_;
  bool keeps_timeline_;
  std::deque<std::string> texts_;  // which never moves them, for the views below
  std::unordered_map<std::string_view, EntryId> text_entries_;
  std::unordered_map<EntryId, int> numbered_;  // by their pattern
  std::map<std::pair<EntryId, EntryId>, EntryId> region_entries_;
  std::map<std::tuple<EntryId, EntryId, Pattern, EntryId, int>, EntryId> kernel_entries_;
  std::map<EntryId, EntryId> graph_labels_;
  std::map<SeriesKey, EntryId> series_entries_;
  std::map<std::tuple<OperationKind, EntryId, EntryId, EntryId>, EntryId> operation_entries_;
  std::vector<Position> last_seen_;  // by operation
  std::set<const void*> graphs_;
  Nanoseconds latest_launch_ = 0;
  // The time that it has spent launching, in all and up to its last new kernel.
  Nanoseconds launching_ = 0;
  Nanoseconds launching_new_ = 0;
};

}  // namespace study
