// The one collector of a traced process, which both kinds of hook feed. It saves its part as it
// goes, since a process may end at any moment.
#pragma once

#include <mutex>

#include "bench/trace/collector/allocations.hpp"
#include "bench/trace/collector/gpu_recorder.hpp"

#define STUDY_HOOK extern "C" __attribute__((visibility("default")))

namespace study {

struct Recorders {
  Ledger ledger;
  RegionRecorder regions{ledger};
  HostRecorder host{ledger, regions};
  GpuRecorder gpu{ledger};
  Allocations allocations{};
  // Has the GPU's records delivered; with `all`, those of unfinished work too. Called unlocked.
  void (*fetch_records)(bool all) = nullptr;
  bool has_ended = false;  // as programs should, by exit() or Kokkos::finalize()
};

Nanoseconds clock_now();
Moment this_moment();

// Holds the collector's lock. The first one starts the collector. It is false outside `study
// trace`, in a run that is only timed, and in a forked copy that has launched nothing.
class Recording {
 public:
  Recording();

  explicit operator bool() const { return recorders_ != nullptr; }
  Recorders* operator->() const { return recorders_; }

 private:
  std::unique_lock<std::mutex> lock_;
  Recorders* recorders_ = nullptr;
};

// Gives a forked copy of the process a part of its own.
void start_again_if_forked();

// Whether the process has marks to keep, in a run that is recorded or not.
bool is_timed();
// Around each launch, with the lock free. It may end the process. `wait` drains the processor.
void at_launch(std::string_view marker, bool is_after, void (*wait)());

// Keeps a module that CUDA has loaded for the next save, so that no launch waits for a disk.
void keep_code(std::string_view cubin);

// Empty if there are none, though `study` is given time to restore a folder that has been removed.
std::string orders_in(const std::string& folder);

// Sets its name, its rank and its start.
void describe(Process& process);

enum class Occasion : std::uint8_t { routine, signal, exit };

// These need the lock to be free.
void note_orderly_end();
void save_part(Occasion occasion);
void end_process();

}  // namespace study
