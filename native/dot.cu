#include "common/workloads/dot.hpp"
#include "native/support/sums.cuh"

namespace study {
namespace {

template <class T>
Work textbook(const Dot<T>& p, const Launch& launch) {
  require_whole_warps(launch.block);
  return [=] { queue_atomic_sum(sum_of_products<Pointers>(p.a, p.b, p.n), p.result, launch); };
}
STUDY_NATIVE_VARIANT(Dot, textbook,
                     .summary = "a grid-stride loop, then an atomic add for each block",
                     .blocks = linear_blocks(), .as_written = true);

template <class T>
Work tuned(const Dot<T>& p, const Launch& launch) {
  return grid_sum(SumOfPacks<Pointers, T, true>(p.a, p.b, p.n), p.result, launch);
}
STUDY_NATIVE_VARIANT(Dot, tuned, .summary = "16-byte loads; the last block finishes",
                     .blocks = linear_blocks());

template <class T>
Work tuned_atomic(const Dot<T>& p, const Launch& launch) {
  require_whole_warps(launch.block);
  return [=, partial_sum = SumOfPacks<Pointers, T, true>(p.a, p.b, p.n)] {
    queue_atomic_sum(partial_sum, p.result, launch, few_summing_threads);
  };
}
STUDY_NATIVE_VARIANT(Dot, tuned_atomic,
                     .summary = "16-byte loads, then an atomic add for each block",
                     .blocks = {{256}, {512}});

template <class T>
Work host_scalar(const Dot<T>& p, const Launch& launch) {
  T* sum = launch.workspace<T>(1);
  return [=, queue = grid_sum(SumOfPacks<Pointers, T, true>(p.a, p.b, p.n), sum, launch),
          on_host = launch.host_result(p.result)] {
    queue();
    *on_host = fetch_scalar(sum, launch.stream);
  };
}
STUDY_NATIVE_VARIANT(Dot, host_scalar, .summary = "tuned, with the result copied to the host",
                     .blocks = {{1024}});

}  // namespace
}  // namespace study
