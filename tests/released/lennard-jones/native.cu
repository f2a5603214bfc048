#include <study/cuda.cuh>

#include "problem.hpp"

namespace lj {
namespace {

template <class T>
__global__ void sum_forces(Forces<T> p) {
  const int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= p.atoms) return;
  const T x = p.x[i], y = p.y[i], z = p.z[i];
  const int count = p.counts[i];
  T fx = 0, fy = 0, fz = 0;
  for (int k = 0; k < count; ++k) {
    const int j = p.neighbours[i + k * p.atoms];
    const T dx = x - p.x[j], dy = y - p.y[j], dz = z - p.z[j];
    const T force = pair_force(dx * dx + dy * dy + dz * dz);
    fx += force * dx;
    fy += force * dy;
    fz += force * dz;
  }
  p.fx[i] = fx;
  p.fy[i] = fy;
  p.fz[i] = fz;
}

template <class T>
study::Work textbook(const Forces<T>& p, const study::Launch& launch) {
  return study::linear_launch(sum_forces<T>, p.atoms, launch, p);
}

const study::Variants<Forces> variants{study::Impl::native,
                                       {{{.name = "textbook",
                                          .summary = "an atom a thread",
                                          .blocks = study::linear_blocks(),
                                          .as_written = true},
                                         textbook<float>,
                                         textbook<double>}}};

}  // namespace
}  // namespace lj
