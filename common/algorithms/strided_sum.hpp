// Partial sums of a long array. partial_sum(thread, threads) adds up the items of one thread, and
// partial_sum.items() says how many items there are in all.
#pragma once

#include <algorithm>

#include "common/architecture.hpp"
#include "common/arrays.hpp"
#include "common/launch.hpp"

namespace study {

// A reduction names its Value, and gives the identity and the way to join two values.
template <class T>
struct Add {
  using Value = T;

  STUDY_HOST_DEVICE static T identity() { return 0; }
  STUDY_HOST_DEVICE T operator()(T a, T b) const { return a + b; }
};

// The launch bounds of a summing kernel. They let it fill a multiprocessor with threads, so that
// all of its blocks are resident at once.
constexpr int largest_summing_block = 1024;
constexpr int summing_blocks_per_multiprocessor = resident_blocks(2, largest_summing_block);

constexpr int full_occupancy = multiprocessor.threads;
// With SumOfPacks these fill the memory bus too, and a short sum has fewer to start and to join.
constexpr int few_summing_threads = 1024;

// The grid of a grid-stride loop: up to `resident` threads on each multiprocessor, and no idle
// block.
inline Index striding_blocks(Index items, int block_threads, const Launch& launch,
                             int resident = full_occupancy) {
  const Index each =
      launch.stream == nullptr ? 1 : resident_blocks(resident / block_threads, block_threads);
  return std::max<Index>(1,
                         std::min(ceil_div(items, block_threads), launch.multiprocessors * each));
}

// Calls body(i) for the items of one of `count` threads. On a GPU, neighbouring threads take
// neighbouring items. On a CPU, each thread takes one contiguous run.
template <class Body>
STUDY_HOST_DEVICE void for_own_items(Index items, Index thread, Index count, const Body& body) {
#ifdef __CUDA_ARCH__
  for (Index i = thread; i < items; i += count) body(i);
#else
  const Index length = ceil_div(items, count);
  for (Index i = thread * length; i < std::min(items, (thread + 1) * length); ++i) body(i);
#endif
}

// A thread's part of the sum of term(i) over [0, n), an element at a time.
template <class T, class Term>
struct SumOfElements {
  Term term;
  Index n;

  Index items() const { return n; }

  STUDY_HOST_DEVICE T operator()(Index thread, Index threads) const {
    T sum = 0;
    for_own_items(n, thread, threads, [&](Index i) { sum += term(i); });
    return sum;
  }
};

template <class Model, class T>
struct Product {
  ArrayOf<Model, const T*> a;
  ArrayOf<Model, const T*> b;

  Product(const T* a, const T* b, Index n) : a(a, n), b(b, n) {}

  STUDY_HOST_DEVICE T operator()(Index i) const { return a(i) * b(i); }
};

// A thread's part of the sum of a[i] b[i], an element at a time.
template <class Model, class T>
SumOfElements<T, Product<Model, T>> sum_of_products(const T* a, const T* b, Index n) {
  return {{a, b, n}, n};
}

// A thread's part of the sum of a[i] or of a[i] b[i], with several 16-byte loads in flight.
template <class Model, class T, bool products>
struct SumOfPacks {
  static constexpr int lanes = Pack<T>::size;
  static constexpr int in_flight = products ? 2 : 4;

  Packed<Model, const T*> a;
  Packed<Model, const T*> b;
  Index n;

  SumOfPacks(const T* a, const T* b, Index n) : a(a, n), b(b, products ? n : 0), n(n) {}

  STUDY_HOST_DEVICE Index items() const { return n / (Index{lanes} * in_flight); }

  STUDY_HOST_DEVICE T operator()(Index thread, Index threads) const {
    // A warp takes 32 * in_flight packs in a row, so that each of its loads is contiguous.
    const Index part = items() / 32 * 32;
    T sum = 0;
    for_own_items(part, thread, threads, [&](Index item) {
      Pack<T> from_a[in_flight];
      Pack<T> from_b[in_flight];
      for (int i = 0; i < in_flight; ++i) {
        const Index pack = item / 32 * (32 * in_flight) + 32 * i + item % 32;
        from_a[i] = a.packs(pack);
        if (products) from_b[i] = b.packs(pack);
      }
      for (int i = 0; i < in_flight; ++i) {
        for (int lane = 0; lane < lanes; ++lane)
          sum += products ? from_a[i][lane] * from_b[i][lane] : from_a[i][lane];
      }
    });
    STUDY_NO_UNROLL
    for (Index i = part * in_flight * lanes + thread; i < n; i += threads)
      sum += products ? a(i) * b(i) : a(i);
    return sum;
  }
};

}  // namespace study
