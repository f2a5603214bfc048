#include "common/workloads/lookup.hpp"

#include "native/support/grid.cuh"

namespace study {
namespace {

template <bool with_shortcut, class T>
__global__ void collide_particles(Lookup<T> p) {
  const Index i = thread_x();
  if (i >= p.particles) return;
  const CrossSections<Pointers, T> tables = p.template tables<Pointers>();
  p.collisions[i] = tables.template collide<with_shortcut>(p.counter.bits(i));
}

template <class T>
Work textbook(const Lookup<T>& p, const Launch& launch) {
  return linear_launch(collide_particles<false, T>, p.particles, launch, p);
}
STUDY_NATIVE_VARIANT(Lookup, textbook, .summary = "a counter-based generator, and binary searches",
                     .blocks = {{128}, {256}}, .as_written = true);

template <class T>
Work tuned(const Lookup<T>& p, const Launch& launch) {
  return linear_launch(collide_particles<true, T>, p.particles, launch, p);
}
STUDY_NATIVE_VARIANT(Lookup, tuned, .summary = "a table of shortcuts starts each search",
                     .blocks = lookup_blocks());

}  // namespace
}  // namespace study
