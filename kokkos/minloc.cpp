#include "common/workloads/minloc.hpp"

#include "common/algorithms/gas_reduction.hpp"
#include "kokkos/support/last_team.hpp"

namespace study {
namespace {

// `Data` is const T*** for the grid, or const T* for its cells in one flat range.
template <class Data>
struct GasViews {
  using T = typename View<Data>::non_const_value_type;

  View<Data> density, pressure, u, v, w;

  template <class... Extents>
  explicit GasViews(const MinLoc<T>& p, Extents... extents)
      : density(p.density, extents...),
        pressure(p.pressure, extents...),
        u(p.u, extents...),
        v(p.v, extents...),
        w(p.w, extents...) {}

  template <class... Indices>
  KOKKOS_FUNCTION GasCell<T> operator()(Indices... at) const {
    return {density(at...), pressure(at...), u(at...), v(at...), w(at...)};
  }
};

template <class T>
using Shortest = typename Kokkos::MinLoc<T, Index>::value_type;

// The built-in MinLoc reducer.
template <class Policy, class Body, class T>
Work shortest_step(const Policy& policy, const Body& body, StepLimit<T>* limit) {
  note_policy(policy);
  return [=] {
    Shortest<T> found;
    Kokkos::parallel_reduce("minloc.time-step", policy, body, Kokkos::MinLoc<T, Index>(found));
    *limit = {found.val, found.loc};
  };
}

// A combined reducer: one parallel_reduce with five results.
template <class Policy, class Body>
Work five_sums(const Policy& policy, const Body& body, GasTotals* totals) {
  note_policy(policy);
  return [=] {
    double* sums = totals->of;
    Kokkos::parallel_reduce("minloc.totals", policy, body, sums[0], sums[1], sums[2], sums[3],
                            sums[4]);
  };
}

KOKKOS_INLINE_FUNCTION void add_to(const GasTotals& cell, double& mass, double& px, double& py,
                                   double& pz, double& pressure) {
  mass += cell.of[0];
  px += cell.of[1];
  py += cell.of[2];
  pz += cell.of[3];
  pressure += cell.of[4];
}

template <class T>
Work mdrange(const MinLoc<T>& p, const Launch& launch) {
  require_default_index(p.cells);
  require_tile_within(launch.block, reported_tile_limit(), "Kokkos's limit for a reduction");
  const GasViews<const T***> gas(p, p.width, p.height, p.depth);
  const auto policy = tile_policy<TilePolicy<3>>({p.width, p.height, p.depth}, launch.block);
  if (p.wants_totals) {
    const auto add = KOKKOS_LAMBDA(int x, int y, int z, double& mass, double& px, double& py,
                                   double& pz, double& pressure) {
      add_to(conserved(gas(x, y, z)), mass, px, py, pz, pressure);
    };
    return five_sums(policy, add, launch.host_result(p.totals));
  }
  const Index width = p.width;
  const Index height = p.height;
  const auto keep_shorter = KOKKOS_LAMBDA(int x, int y, int z, Shortest<T>& shortest) {
    const T step = allowed_step(gas(x, y, z));
    if (step < shortest.val) shortest = {step, (z * height + y) * width + x};
  };
  return shortest_step(policy, keep_shorter, launch.host_result(p.limit));
}
STUDY_KOKKOS_VARIANT(MinLoc, mdrange,
                     .summary = "MDRangePolicy with its default tile: MinLoc, or five results",
                     .as_written = true, .partner = "cub");
STUDY_KOKKOS_VARIANT(MinLoc, mdrange, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile", .blocks = {{64, 4}, {64, 4, 2}},
                     .based_on = "mdrange");

template <class T>
Work range(const MinLoc<T>& p, const Launch& launch) {
  const GasViews<const T*> gas(p, p.cells);
  if (p.wants_totals) {
    const auto add =
        KOKKOS_LAMBDA(int i, double& mass, double& px, double& py, double& pz, double& pressure) {
      add_to(conserved(gas(i)), mass, px, py, pz, pressure);
    };
    return five_sums(default_range(p.cells), add, launch.host_result(p.totals));
  }
  const auto keep_shorter = KOKKOS_LAMBDA(int i, Shortest<T>& shortest) {
    const T step = allowed_step(gas(i));
    if (step < shortest.val) shortest = {step, i};
  };
  return shortest_step(default_range(p.cells), keep_shorter, launch.host_result(p.limit));
}
STUDY_KOKKOS_VARIANT(MinLoc, range, .summary = "RangePolicy over flat Views",
                     .based_on = "mdrange");

// An array reducer: the number of sums is known only at run time.
template <class T>
struct AddIntoArray {
  using value_type = double[];

  GasViews<const T*> gas;
  unsigned value_count = gas_fields;

  KOKKOS_FUNCTION void operator()(int i, value_type sums) const {
    const GasTotals cell = conserved(gas(i));
    for (int field = 0; field < gas_fields; ++field) sums[field] += cell.of[field];
  }
};

template <class T>
Work range_array(const MinLoc<T>& p, const Launch& launch) {
  if (!p.wants_totals) throw Unsupported("an array reducer is for the input 'totals'");
  const auto policy = default_range(p.cells);
  note_policy(policy);
  const Kokkos::View<double*, Kokkos::HostSpace, Unmanaged> sums(launch.host_result(p.totals)->of,
                                                                 gas_fields);
  return [=, add = AddIntoArray<T>{GasViews<const T*>(p, p.cells)}] {
    Kokkos::parallel_reduce("minloc.array", policy, add, sums);
    space().fence();
  };
}
STUDY_KOKKOS_VARIANT(MinLoc, range_array, .summary = "RangePolicy, with an array reducer",
                     .based_on = "range");

template <class Reduction, class T>
Work reduce_packs(const MinLoc<T>& p, const Launch& launch, typename Reduction::Value* result) {
  using Bounds = Kokkos::LaunchBounds<largest_gas_block, gas_blocks_per_multiprocessor>;
  const Kokkos::View<typename Reduction::Value, Kokkos::SharedHostPinnedSpace> pinned(
      Kokkos::view_alloc("minloc.result", Kokkos::WithoutInitializing));
  const Work reduce =
      reduce_in_last_team<Reduction, Bounds>("minloc.tuned", ReduceGas<Views, T, Reduction>(p),
                                             pinned.data(), launch, resident_gas_threads);
  return [=, on_host = launch.host_result(result)] {
    reduce();
    space().fence();
    *on_host = pinned();
  };
}

template <class T>
Work tuned(const MinLoc<T>& p, const Launch& launch) {
  return p.wants_totals ? reduce_packs<SumTotals<T>>(p, launch, p.totals)
                        : reduce_packs<ShortestStep<T>>(p, launch, p.limit);
}
STUDY_KOKKOS_VARIANT(MinLoc, tuned, .summary = "TeamPolicy, 16-byte loads; the last team finishes",
                     .blocks = minloc_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
