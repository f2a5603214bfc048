#include "common/workloads/lbm.hpp"

#include "common/algorithms/lattice_cells.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// Under LayoutRight a field is indexed (z, y, x, direction), so a cell's populations lie together.
template <class Field>
struct StreamAndCollide {
  using T = typename Field::value_type;

  typename Field::const_type in;
  Field out;
  int width, height, depth;

  template <class AnyField>
  KOKKOS_FUNCTION static auto& at(const AnyField& field, int x, int y, int z, int q) {
    if constexpr (std::is_same_v<typename Field::array_layout, Kokkos::LayoutRight>) {
      return field(z, y, x, q);
    } else {
      return field(x, y, z, q);
    }
  }

  KOKKOS_FUNCTION void operator()(int x, int y, int z) const {
    T f[lbm_directions];
    STUDY_UNROLL
    for (int q = 0; q < lbm_directions; ++q) {
      f[q] =
          at(in, upstream(x, q, 0, width), upstream(y, q, 1, height), upstream(z, q, 2, depth), q);
    }
    collide(f);
    STUDY_UNROLL
    for (int q = 0; q < lbm_directions; ++q) at(out, x, y, z, q) = f[q];
  }
};

template <class Field, class T>
Work step_fields(const LatticeBoltzmann<T>& p, const Launch& launch, const T* in, T* out,
                 const typename Field::array_layout& layout) {
  require_default_index(p.cells * lbm_directions);
  const StreamAndCollide<Field> step{typename Field::const_type(in, layout), Field(out, layout),
                                     p.width, p.height, p.depth};
  return parallel_for_work(
      "lbm.mdrange", tile_policy<TilePolicy<3>>({p.width, p.height, p.depth}, launch.block), step);
}

// The number of directions is a run-time extent, unless it is `fixed`.
template <class T, bool fixed>
using Populations = std::conditional_t<fixed, T*** [lbm_directions], T****>;

template <bool fixed, class T>
Work mdrange(const LatticeBoltzmann<T>& p, const Launch& launch) {
  return step_fields<View<Populations<T, fixed>>>(
      p, launch, p.in, p.out, Kokkos::LayoutLeft(p.width, p.height, p.depth, lbm_directions));
}
STUDY_KOKKOS_VARIANT(LatticeBoltzmann, mdrange<false>,
                     .summary = "MDRangePolicy with its default tile, on a View<T****>",
                     .twin = "textbook", .as_written = true);
STUDY_KOKKOS_VARIANT(LatticeBoltzmann, mdrange<false>, .name = "mdrange-tiled",
                     .summary = "MDRangePolicy with a chosen tile", .blocks = lbm_blocks(),
                     .twin = "textbook", .based_on = "mdrange");
STUDY_KOKKOS_VARIANT(LatticeBoltzmann, mdrange<true>, .name = "mdrange-fixed",
                     .summary = "a chosen tile, on a View<T***[19]>", .blocks = {{64, 2, 2}},
                     .twin = "textbook", .based_on = "mdrange-tiled");

template <class T>
Work swap_indices(const T* from, T* to, Index inner, Index outer) {
  const View<const T**, Kokkos::LayoutLeft> source(from, inner, outer);
  const View<T**, Kokkos::LayoutRight> target(to, inner, outer);
  return [=] {
    Kokkos::parallel_for(
        "lbm.change-layout", Kokkos::RangePolicy<Space>(space(), 0, inner * outer),
        KOKKOS_LAMBDA(Index i) { target(i % inner, i / inner) = source(i % inner, i / inner); });
  };
}

template <bool fixed, class T>
Work mdrange_right(const LatticeBoltzmann<T>& p, const Launch& launch) {
  T* in = launch.workspace<T>(p.cells * lbm_directions);
  T* out = launch.workspace<T>(p.cells * lbm_directions);
  launch.before(swap_indices(p.in, in, p.cells, lbm_directions));
  launch.after(swap_indices(out, p.out, lbm_directions, p.cells));
  return step_fields<View<Populations<T, fixed>, Kokkos::LayoutRight>>(
      p, launch, in, out, Kokkos::LayoutRight(p.depth, p.height, p.width, lbm_directions));
}
STUDY_KOKKOS_VARIANT(LatticeBoltzmann, mdrange_right<false>,
                     .summary = "a chosen tile, with LayoutRight", .blocks = {{64, 2, 2}},
                     .twin = "cell-major", .based_on = "mdrange-tiled");
STUDY_KOKKOS_VARIANT(LatticeBoltzmann, mdrange_right<true>, .name = "mdrange-right-fixed",
                     .summary = "a chosen tile, with LayoutRight and a View<T***[19]>",
                     .blocks = {{64, 2, 2}}, .twin = "cell-major", .based_on = "mdrange-right");

template <class T>
Work tuned(const LatticeBoltzmann<T>& p, const Launch& launch) {
  return team_for_each("lbm.tuned", p.cells, launch.block, StepLatticeCell<Views, T>(p));
}
STUDY_KOKKOS_VARIANT(LatticeBoltzmann, tuned, .summary = "TeamPolicy over one flat range of cells",
                     .blocks = lbm_flat_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
