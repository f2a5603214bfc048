// Follows what each thread of the host does, as Kokkos and CUDA announce it, so that the GPU's work
// gets its label and the GPU's pauses get their cause.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "bench/trace/collector/busy_clock.hpp"
#include "bench/trace/collector/region_recorder.hpp"

namespace study {

// What the host knew when it gave the GPU a piece of work.
struct Submission {
  Site site{};
  EntryId kernel = no_entry;   // unknown for a graph, which holds several
  EntryId part_of = no_entry;  // the operation that gave this work
  Place place{};
  Wait wait{};
  bool is_cuda_copy = false;  // whose size only the GPU's record gives
  Index local_bytes = 0;
};

class HostRecorder {
 public:
  HostRecorder(Ledger& ledger, const RegionRecorder& regions)
      : ledger_(ledger), regions_(regions), clock_(ledger.past(), the_host) {}

  // Each begin is followed by an end() on its thread.
  void begin_kernel(Moment now, std::string_view label, Pattern pattern, bool on_gpu);
  void begin_deep_copy(Moment now, std::string_view to, std::string_view from, double bytes);
  void begin_fence(Moment now, std::string_view name, int space);
  // A call of CUDA's or MPI's. One that is made for another operation is part of that operation.
  void begin_call(Moment now, OperationKind kind, std::string_view name, double bytes);
  void end(Moment now);

  void note_allocation(Moment now, std::string_view label, double bytes, bool on_gpu);

  Submission submit_kernel(Moment now, std::string_view symbol, int device = 0);
  Submission submit_graph(Moment now, const void* graph);
  Submission submit_transfer(Moment now);

 private:
  // Of several operations between two kernels, the GPU's pause goes to the heaviest, and among
  // equals to the last: a fence beside an allocation would not be missed. MPI is given its own time
  // exactly, and so comes last for the rest.
  enum class Weight : std::uint8_t { mpi, fence, reduction, cuda_copy, heavy };

  struct Scope {
    Nanoseconds start;
    Position position;
    Site site{};
    Place place{};
    EntryId host_kernel = no_entry;
    EntryId operation = no_entry;
    bool is_kernel = false;
    bool is_cuda_copy = false;
  };

  struct Thread {
    std::vector<Scope> scopes{};
    EntryId region = 0;
    EntryId last_kernel = no_entry;
    bool has_launched = false;
    Wait wait{};
    Weight weight = Weight::fence;
    Nanoseconds back_in_own_code = 0;
    EntryId last_fence = no_entry;
    int last_fence_space = 0;
    EntryId view_without_header = no_entry;  // Kokkos copies its label to the GPU next
  };

  Thread& enter(Moment now);
  static EntryId enclosing_operation(const Thread& thread);
  EntryId operation_here(Thread& thread, OperationKind kind, std::string_view name, Weight weight);
  static void note_user_kernel(Thread& thread, EntryId kernel);

  Ledger& ledger_;
  const RegionRecorder& regions_;
  BusyClock clock_;
  std::unordered_map<std::uint32_t, Thread> threads_;
};

}  // namespace study
