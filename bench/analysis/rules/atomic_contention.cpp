#include <cmath>

#include "bench/analysis/rules/rules.hpp"

namespace study {
namespace {

// A kernel that first sums within a warp or a block, or that has much else to do, may run its
// atomics only rarely.
bool queue_by_the_code(const Subject& subject) {
  constexpr double least_threads_a_byte = 100;
  constexpr Index own_exchanges = 1;  // that every team of Kokkos's has
  const auto& arrays = subject.shape.arrays;
  const auto& code = subject.kernel.instructions;
  return arrays && code && arrays->atomic_bytes > 0 &&
         subject.launch().threads() >= least_threads_a_byte * arrays->atomic_bytes &&
         code->exchanges <= own_exchanges && !may_be_bound_by_arithmetic(subject.kernel);
}

}  // namespace

Found atomic_contention(const Subject& subject) {
  constexpr double largest_scalar_bytes = 16;
  const Counters counted = subject.kernel.counters.value_or(Counters{});
  const bool is_counted = counted.atomics_busy > 0;
  if (subject.is_near_its_floor() ||
      !(is_counted ? has_queued_atomics(counted) : queue_by_the_code(subject)))
    return {};
  const ArrayUse arrays = subject.shape.arrays.value_or(ArrayUse{});
  // Its atomics go to its scratch, and that is the fault.
  if (subject.shape.scratch_bytes > 0 && arrays.atomic_bytes == 0) return {};
  Finding finding{.symptom = Symptom::atomic_contention,
                  .array = arrays.atomic,
                  .gain = INFINITY,
                  .bases = {SavingBasis::memory_floor}};
  if (is_counted) finding.figures = {{"atomics", counted.atomics}, {"busy", counted.atomics_busy}};
  if (arrays.atomic_bytes > 0) finding.figures["target_bytes"] = arrays.atomic_bytes;
  if (arrays.atomic_bytes > 0 && arrays.atomic_bytes <= largest_scalar_bytes)
    finding.remedy.mend = Mend::reduce_instead;
  return finding;
}

}  // namespace study
