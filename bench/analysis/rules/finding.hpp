// What a rule finds, as data. bench/render/finding_words.cpp makes the sentences.
#pragma once

#include <map>

#include "bench/results/trace/trace.hpp"

namespace study {

// In the order in which a row lists them.
enum class Symptom : std::uint8_t {
  few_blocks,
  partial_warp,
  launch_bound,
  fits_in_cache,
  above_ceiling,
  spills,
  debug_build,
  noisy,
  small_tile,
  narrow_reduction,
  register_limited,
  throttled,
  fences,
  host_results,
  allocation_in_loop,
  copy_in_loop,
  host_work,
  checked_build,
  strided_access,
  atomic_contention,
  idle_threads,
  global_scratch,
  slow_math,
  page_migration,
  pageable_copy,
  mpi_wait,
  imbalance,
  unexplained
};

inline Names names_of(Symptom /*tag*/) {
  return {"few-blocks",    "partial-warp",     "launch-bound",       "fits-in-cache",
          "above-ceiling", "spills",           "debug-build",        "noisy",
          "small-tile",    "narrow-reduction", "register-limited",   "throttled",
          "fences",        "host-results",     "allocation-in-loop", "copy-in-loop",
          "host-work",     "checked-build",    "strided-access",     "atomic-contention",
          "idle-threads",  "global-scratch",   "slow-math",          "page-migration",
          "pageable-copy", "mpi-wait",         "imbalance",          "unexplained"};
}

// Most findings have one remedy, and need no word for it here.
enum class Mend : std::uint8_t {
  usual,
  more_threads,
  compare_times,
  raise_launch_bounds,
  flatten_for_registers,
  flatten_for_large_value,
  flatten_for_launch_bounds,
  pass_an_instance,
  write_the_loop,
  call_less_often,
  call_library_less_often,  // `call` is one of its kernels
  avoid_launch_wait,
  in_plain_cuda,
  iterate_left,
  split_the_struct,
  reduce_instead,
  group_the_branches
};

struct Remedy {
  Mend mend{};
  std::vector<Extents> tiles{};  // one for each rank that the policy may have
  bool order_is_unknown = false;
  std::string upgrade_to{};  // the first Kokkos that mends it, if a later one does
  std::string call{};        // of Kokkos's, inside which the fault lies
  PolicyKind policy{};       // of the kernel, and none for one in CUDA
};

// Why a saving is what it is, or why there is none.
enum class SavingBasis : std::uint8_t {
  not_shown,
  fewer_blocks,
  more_working_threads,
  twin,
  fused_launches,
  idle_gpu,
  host_time,
  host_overlapped,
  hidden_in_kernels,
  inside_every_kernel,
  memory_floor,
  less_traffic,
  resident_pages,
  pinned_copies,
  beyond_pinning,
  overlapped_messages,
  even_shares,
  cause_unknown
};

struct Finding {
  Symptom symptom{};
  std::map<std::string, double> figures{};  // by name
  Remedy remedy{};
  KernelLaunch launch{};  // the shape that it is about
  Operation costliest{};  // or the chief one of its operations
  Names reasons{};        // as the driver or Kokkos gave them
  std::string array{};    // the label of the View that it is about
  Speed speed{};          // of its kernel
  // It is there, but cannot cost much. A row's table marks it, and a program's screen does not.
  bool is_slight = false;
  std::optional<double> gain{};  // how much faster the kernel would run if memory set no limit

  // Of a traced program, with times as parts of its wall clock.
  std::string kernel{};   // the one with the most to gain
  std::string source{};   // of that kernel
  Names kernels{};        // all that have the fault, if it lies within kernels
  std::string slowest{};  // of its processes
  double covers_us = 0;   // the time of what it is about
  std::optional<double> saving_us{};
  std::vector<SavingBasis> bases{};
  std::optional<PhaseKind> phase{};  // none if the trace has no phases
  bool is_in_a_loop = true;
  double native_us = 0;           // what the native version loses in the same way
  bool in_both_versions = false;  // and that is at least half as much
};

using FindingList = std::vector<Finding>;

// Several kernels' findings as one, which the largest of them stands for. Their sums over the
// processes become parts of the wall clock.
Finding joined(FindingList alike, const Program& program);

}  // namespace study
