#include <study/cuda.cuh>

#include "problem.hpp"

template <class T>
__global__ void update(const T* x, const T* y, T* z, study::Index n) {
  const study::Index i = study::thread_x();
  if (i < n) z[i] = 2 * x[i] + y[i];
}

// A variant returns the work that is timed.
template <class T>
study::Work textbook(const Problem<T>& p, const study::Launch& launch) {
  return study::linear_launch(update<T>, p.n, launch, p.x, p.y, p.z, p.n);
}

const study::Variants<Problem> variants{
    study::Impl::native,
    {{{.name = "textbook", .blocks = study::linear_blocks(), .as_written = true},
      textbook<float>,
      textbook<double>}}};
