// The rules, each in the file of its name.
#pragma once

#include "bench/analysis/rules/finding.hpp"
#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/analysis/rules/speed.hpp"

namespace study {

constexpr Index warp_threads = 32;
constexpr Index registers_per_multiprocessor = 65536;

// A kernel in one of its shapes, from a row or from a trace.
struct Subject {
  const Kernel& kernel;
  const KernelShape& shape;
  const Gpu& gpu;
  const KokkosFacts& kokkos;
  double limit_share = 0;  // how near it is to the speed of memory or of arithmetic, if known
  // How near it is to the time that its data needs, if known. A fault can keep a unit at its peak
  // with work that is not needed.
  double memory_share = limit_share;

  const KernelLaunch& launch() const { return shape.launch; }
  bool is_near_a_limit() const { return limit_share >= near_a_limit; }
  bool is_near_its_floor() const { return memory_share >= near_a_limit; }
};

using Found = std::optional<Finding>;

Found atomic_contention(const Subject& subject);
Found global_scratch(const Subject& subject);
Found idle_threads(const Subject& subject);
Found strided_access(const Subject& subject);
Found slow_math(const Subject& subject);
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
FindingList page_migration(const Program& program);
FindingList pageable_copy(const Program& program);
FindingList mpi_wait(const Program& program);
FindingList imbalance(const Program& program);

// All the rules of each kind. A shape's most telling finding comes first.
FindingList diagnose(const Subject& subject);
FindingList diagnose(const Row& row, const Context& context);
FindingList diagnose(const Program& program);

bool has_spills(const KernelLaunch& launch);
// The threads of a block that have work, in an MDRange reduction with the default tile.
Index working_threads(const KernelLaunch& launch, const KokkosFacts& kokkos);
// The kernels during or after which pages migrate in each step. That hides all their other faults.
Names kernels_with_migrations(const Program& program);
// What pinned memory would save of a copy, if that is most of what it costs, and otherwise 0.
double saved_by_pinning_us(const Operation& copy, const Gpu& gpu);
// The kernels' time and the idle GPU that neither a limit nor one of the findings accounts for.
FindingList unexplained(const Program& program, const FindingList& findings);
// Sets each kernel's `chained` and `chained_us`.
void count_chained(TracedWork& work);

}  // namespace study
