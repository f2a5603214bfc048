#pragma once

#include "common/arrays.hpp"

namespace study {

namespace detail {

template <class T, class Operation, class... Packs>
STUDY_HOST_DEVICE Pack<T> map_lanes(const Operation& operation, Packs... packs) {
  Pack<T> result;
  for (int lane = 0; lane < Pack<T>::size; ++lane) result[lane] = operation(packs[lane]...);
  return result;
}

}  // namespace detail

// out[i] = operation(in[i]...) for the elements of one pack, among n. One element a thread leaves
// too few loads in flight to fill the memory bus; sixteen bytes fill it.
template <class Model, class T, class Operation, class... In>
STUDY_HOST_DEVICE void map_pack(Index pack, Index n, const Operation& operation,
                                const Packed<Model, T*>& out, const In&... in) {
  constexpr int lanes = Pack<T>::size;
  const Index first = pack * lanes;
  if (first + lanes <= n) {
    out.packs(pack) = detail::map_lanes<T>(operation, in.packs(pack)...);
    return;
  }
  STUDY_NO_UNROLL
  for (Index i = first; i < n; ++i) out(i) = operation(in(i)...);
}

}  // namespace study
