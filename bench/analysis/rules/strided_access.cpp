#include <cmath>

#include "bench/analysis/rules/rules.hpp"

namespace study {
namespace {

// Its warps run along the first index, unless the order is Right and this Kokkos heeds that. A tile
// that is short in the first index turns them in every version.
Remedy remedy_for_a_grid(const Subject& subject) {
  const Policy& policy = subject.kernel.policy;
  if (policy.order == Order::right && subject.kokkos.has_wide_tiles) return {Mend::iterate_left};
  Extents tile(std::max(2, policy.rank), 1);
  tile.back() = policy.max_threads > 0 ? std::min(policy.max_threads, 256) : 256;
  return {.tiles = {tile}};
}

}  // namespace

Found strided_access(const Subject& subject) {
  // Every other element uses half. Misaligned rows and halos waste less than that.
  constexpr double most_use = 0.6;
  // A warp that reads neighbouring values of 32 bits fetches four sectors.
  constexpr double least_bytes_a_request = 6 * 32;
  // Its traffic must be large enough to set the time: a busy unit, or warps that mostly wait for
  // it. Without counters, what it fetches must be a fair part of what memory could deliver.
  constexpr double least_busy = 0.5;
  constexpr double least_fetched_share = 0.15;
  if (subject.is_near_its_floor()) return {};
  const ArrayUse arrays = subject.shape.arrays.value_or(ArrayUse{});
  const bool is_in_the_code = arrays.sector_use <= most_use;
  const Counters counted = subject.kernel.counters.value_or(Counters{});
  const double use = counted.sector_use().value_or(arrays.sector_use);
  if (use > most_use) return {};
  if (counted.sector_use()) {
    // No layout mends a gather, so beside one the stride must account for half of the waste.
    const bool gathers = subject.kernel.instructions.value_or(Instructions{}).gathers > 0;
    const bool is_the_strides =
        is_in_the_code && 2 * arrays.moved_bytes * (1 / arrays.sector_use - 1) >=
                              counted.fetched_bytes - counted.used_bytes;
    if ((gathers && !is_the_strides) ||
        counted.fetched_bytes < least_bytes_a_request * (counted.loads + counted.stores) ||
        std::max({counted.dram_busy, counted.l2_busy, counted.l1_busy,
                  counted.waiting_for_memory}) < least_busy)
      return {};
  } else if (subject.memory_share / use < least_fetched_share) {
    return {};
  }
  Finding finding{.symptom = Symptom::strided_access,
                  .figures = {{counted.sector_use() ? "counted_use" : "use", use}},
                  .gain = INFINITY,
                  .bases = {SavingBasis::memory_floor}};
  if (subject.kernel.policy.kind == PolicyKind::mdrange)
    finding.remedy = remedy_for_a_grid(subject);
  if (!is_in_the_code) return finding;
  // Neighbours that touch adjacent elements are not what wastes the bytes.
  if (arrays.stride_bytes > arrays.element_bytes)
    finding.figures["stride_bytes"] = static_cast<double>(arrays.stride_bytes);
  finding.array = arrays.strided;
  if (arrays.is_of_structs) finding.remedy.mend = Mend::split_the_struct;
  return finding;
}

}  // namespace study
