#include "common/workloads/deposit.hpp"

#include "common/algorithms/deposit_run.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <int parts, class T>
__device__ void add_cloud(const Deposit<T>& p, const ChargedParticle<T, parts>& particle) {
  const CloudAxis x(particle.x);
  const CloudAxis y(particle.y);
  const CloudAxis z(particle.z);
  for (int dz = 0; dz < 2; ++dz) {
    for (int dy = 0; dy < 2; ++dy) {
      for (int dx = 0; dx < 2; ++dx) {
        T* node = p.grid + p.node(x.cell + dx, y.cell + dy, z.cell + dz) * parts;
        const T share = x.share(dx) * y.share(dy) * z.share(dz);
        for (int part = 0; part < parts; ++part)
          atomicAdd(node + part, share * particle.weight[part]);
      }
    }
  }
}

template <int parts, class T>
__device__ ChargedParticle<T, parts> from_arrays(const Deposit<T>& p, Index i) {
  ChargedParticle<T, parts> particle{p.x[i], p.y[i], p.z[i], {}};
  for (int part = 0; part < parts; ++part) particle.weight[part] = p.weights[i * parts + part];
  return particle;
}

template <int parts, class T>
__global__ void deposit_arrays(Deposit<T> p) {
  if (thread_x() < p.particles) add_cloud(p, from_arrays<parts>(p, thread_x()));
}

template <class T>
Work onto_cleared_grid(const Deposit<T>& p, const Launch& launch, const Work& deposit) {
  return [=] {
    STUDY_CUDA(cudaMemsetAsync(p.grid, 0, p.grid_values() * sizeof(T), launch.stream));
    deposit();
  };
}

template <class T>
Work textbook(const Deposit<T>& p, const Launch& launch) {
  const auto kernel = p.parts == 1 ? deposit_arrays<1, T> : deposit_arrays<2, T>;
  return onto_cleared_grid(p, launch, linear_launch(kernel, p.particles, launch, p));
}
STUDY_NATIVE_VARIANT(Deposit, textbook, .summary = "a particle a thread, an atomic for each part",
                     .blocks = deposit_blocks(), .as_written = true);

template <int parts, class T>
__global__ void make_structs(Deposit<T> p, ChargedParticle<T, parts>* particles) {
  if (thread_x() < p.particles) particles[thread_x()] = from_arrays<parts>(p, thread_x());
}

template <int parts, class T>
__global__ void deposit_structs(Deposit<T> p, const ChargedParticle<T, parts>* particles) {
  if (thread_x() < p.particles) add_cloud(p, ChargedParticle<T, parts>(particles[thread_x()]));
}

template <int parts, class T>
Work from_structs(const Deposit<T>& p, const Launch& launch) {
  auto* particles = launch.workspace<ChargedParticle<T, parts>>(p.particles);
  launch.before(linear_launch(make_structs<parts, T>, p.particles, launch, p, particles));
  return linear_launch(deposit_structs<parts, T>, p.particles, launch, p, particles);
}

template <class T>
Work structs(const Deposit<T>& p, const Launch& launch) {
  return onto_cleared_grid(p, launch,
                           p.parts == 1 ? from_structs<1>(p, launch) : from_structs<2>(p, launch));
}
STUDY_NATIVE_VARIANT(Deposit, structs, .summary = "the same from an array of structs",
                     .blocks = {{256}}, .based_on = "textbook");

struct GridAtomics {
  template <class T>
  __host__ __device__ static void add([[maybe_unused]] T* to, [[maybe_unused]] T value) {
#ifdef __CUDA_ARCH__
    atomicAdd(to, value);
#endif
  }
};

template <int parts, class T>
Work in_runs(const Deposit<T>& p, const Launch& launch) {
  const DepositRun<Pointers, T, parts, GridAtomics> run(p);
  return for_each_item(run.items(), launch, run);
}

template <class T>
Work tuned(const Deposit<T>& p, const Launch& launch) {
  return onto_cleared_grid(p, launch, p.parts == 1 ? in_runs<1>(p, launch) : in_runs<2>(p, launch));
}
STUDY_NATIVE_VARIANT(Deposit, tuned,
                     .summary = "runs of particles add up in registers; adjacent atomics merge",
                     .blocks = deposit_blocks());

}  // namespace
}  // namespace study
