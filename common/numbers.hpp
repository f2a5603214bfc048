// Index arithmetic and precision, for host and device code alike.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef __CUDACC__
#define STUDY_HOST_DEVICE __host__ __device__
#else
#define STUDY_HOST_DEVICE
#endif

// An array stays in registers only if every loop that indexes it is unrolled. Unrolling a rare
// path, on the other hand, costs registers that the common one needs.
#ifdef __CUDA_ARCH__
#define STUDY_UNROLL _Pragma("unroll")
#define STUDY_UNROLL_TWICE _Pragma("unroll 2")
#define STUDY_NO_UNROLL _Pragma("unroll 1")
#else
#define STUDY_UNROLL
#define STUDY_UNROLL_TWICE
#define STUDY_NO_UNROLL
#endif

namespace study {

using Index = std::int64_t;

STUDY_HOST_DEVICE constexpr Index ceil_div(Index count, Index divisor) {
  return (count + divisor - 1) / divisor;
}

STUDY_HOST_DEVICE constexpr Index round_up(Index count, Index multiple) {
  return ceil_div(count, multiple) * multiple;
}

STUDY_HOST_DEVICE constexpr bool fits_int(Index value) { return value <= INT32_MAX; }

// The precision in which the reference for a result of type T is computed.
template <class T>
using Wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;

// The largest relative error of one rounding to T.
template <class T>
constexpr double roundoff = std::numeric_limits<T>::epsilon() / 2;

}  // namespace study
