// The rules, each in the file of its name. Their thresholds are in docs/method.md and
// docs/trace.md.
#pragma once

#include "bench/analysis/rules/finding.hpp"
#include "bench/analysis/rules/kokkos_facts.hpp"

namespace study {

constexpr Index warp_threads = 32;
constexpr Index registers_per_multiprocessor = 65536;
// From this share of a limit on, no change to a kernel can gain more than a quarter.
constexpr double near_a_limit = 0.8;

// A kernel in one of its shapes, from a row or from a trace.
struct Subject {
  const Kernel& kernel;
  const KernelShape& shape;
  const Gpu& gpu;
  const KokkosFacts& kokkos;
  double limit_share = 0;  // how near it is to the speed of memory or of arithmetic, if known

  const KernelLaunch& launch() const { return shape.launch; }
  bool is_near_a_limit() const { return limit_share >= near_a_limit; }
};

using Found = std::optional<Finding>;

Found narrow_reduction(const Subject& subject);
Found small_tile(const Subject& subject);
Found few_blocks(const Subject& subject);
Found partial_warp(const Subject& subject);
Found spills(const Subject& subject);
Found register_limited(const Subject& subject);

// What a row's samples and conditions show.
Found launch_bound_row(const Row& row, const Context& context);
Found fits_in_cache_row(const Row& row, const Context& context);
Found above_ceiling(const Row& row, const Context& context);
Found debug_build(const Row& row, const Context& context);
Found throttled(const Row& row, const Context& context);
Found noisy(const Row& row, const Context& context);

// What lies between a program's kernels, or in all of them.
FindingList checked_build(const Program& program);
FindingList launch_bound(const Program& program);
FindingList fences(const Program& program);
FindingList host_results(const Program& program);
FindingList allocation_in_loop(const Program& program);
FindingList copy_in_loop(const Program& program);
FindingList host_work(const Program& program);

// All the rules of each kind. A shape's most telling finding comes first.
FindingList diagnose(const Subject& subject);
FindingList diagnose(const Row& row, const Context& context);
FindingList diagnose(const Program& program);

bool has_spills(const KernelLaunch& launch);
// The threads of a block that have work, in an MDRange reduction with the default tile.
Index working_threads(const KernelLaunch& launch, const KokkosFacts& kokkos);
// Sets each kernel's `chained` and `chained_us`.
void count_chained(TracedWork& work);

}  // namespace study
