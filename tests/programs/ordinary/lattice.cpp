// A D3Q19 step of streaming and relaxation on a periodic cube. The problem's buffers keep a cell's
// 19 values together, and the variants keep rank-4 Views in another layout.
#include <study/kokkos.hpp>

#include <memory>

namespace {

constexpr int directions = 19;

// Direction q's offset along an axis. The 19 are the 27 neighbours without the 8 corners.
KOKKOS_INLINE_FUNCTION int offset(int q, int axis) {
  constexpr int neighbour[directions] = {1,  3,  4,  5,  7,  9,  10, 11, 12, 13,
                                         14, 15, 16, 17, 19, 21, 22, 23, 25};
  return neighbour[q] / (axis == 0 ? 1 : (axis == 1 ? 3 : 9)) % 3 - 1;
}

template <class Real, class From, class To>
KOKKOS_FUNCTION void update_cell(const From& from, const To& to, int n, int x, int y, int z) {
  Real arrived[directions];
  Real density = 0;
  for (int q = 0; q < directions; ++q) {
    arrived[q] =
        from((x + n - offset(q, 0)) % n, (y + n - offset(q, 1)) % n, (z + n - offset(q, 2)) % n, q);
    density += arrived[q];
  }
  for (int q = 0; q < directions; ++q) to(x, y, z, q) = (arrived[q] + density / directions) / 2;
}

template <class T>
struct Cells {
  T* data;
  int n;

  KOKKOS_FUNCTION T& operator()(int x, int y, int z, int q) const {
    return data[((x * n + y) * n + z) * directions + q];
  }
};

template <class T>
struct Lattice {
  using Value = T;

  static study::Workload describe() {
    return {.name = "lattice", .gpu_sizes = {{48}}, .host_sizes = {{5}}};
  }

  int n;
  int steps;
  Cells<T> now{nullptr, n};
  Cells<T> next{nullptr, n};

  explicit Lattice(study::Setup& setup) : n(study::checked_int(setup.size[0])), steps(setup.steps) {
    const int count = n * n * n * directions;
    now.data = setup.input<T>("even", count, setup.uniform(1, 2), study::Access::read_write);
    next.data = setup.output<T>("odd", count);
    setup.expect(steps % 2 == 0 ? "even" : "odd", {.relative = 24 * steps * study::roundoff<T>});
  }

  Cells<T> result() const { return steps % 2 == 0 ? now : next; }

  Lattice next_step() const {
    Lattice swapped = *this;
    std::swap(swapped.now, swapped.next);
    return swapped;
  }

  template <class Real>
  void solve() const {
    Lattice p = *this;
    for (int step = 0; step < steps; ++step, p = p.next_step()) {
      for (int i = 0; i < n * n * n; ++i)
        update_cell<Real>(p.now, p.next, n, i % n, i / n % n, i / n / n);
    }
  }
};

template <class T>
using Field = Kokkos::View<T*** [directions], Kokkos::LayoutLeft>;
using Cube = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;

template <class From, class To>
void copy_cells(const From& from, const To& to, int n) {
  Kokkos::parallel_for(
      "copy", Cube({0, 0, 0}, {n, n, n}), KOKKOS_LAMBDA(int x, int y, int z) {
        for (int q = 0; q < directions; ++q) to(x, y, z, q) = from(x, y, z, q);
      });
}

template <class T, class From, class To>
void step(const From& from, const To& to, int n) {
  Kokkos::parallel_for(
      "step", Cube({0, 0, 0}, {n, n, n}),
      KOKKOS_LAMBDA(int x, int y, int z) { update_cell<T>(from, to, n, x, y, z); });
}

template <class T>
struct Solver {
  int n;
  Field<T> f = Field<T>("f", n, n, n);
  Field<T> g = Field<T>("g", n, n, n);

  explicit Solver(int side) : n(side) {}

  void advance() {
    step<T>(f, g, n);
    std::swap(f, g);
  }
};

template <class T, bool hands_back = true>
study::Work own_views(const Lattice<T>& p, const study::Launch& launch) {
  const auto solver = std::make_shared<Solver<T>>(p.n);
  launch.before([=] { copy_cells(p.now, solver->f, p.n); });
  if (hands_back) launch.after([=] { copy_cells(solver->f, p.result(), p.n); });
  return [=] { solver->advance(); };
}

template <class T>
study::Work all_steps(const Lattice<T>& p, const study::Launch& launch) {
  return [steps = p.steps, advance = own_views(p, launch)] {
    for (int i = 0; i < steps; ++i) advance();
  };
}

// Steps the problem's own buffers, by a count that only its `before` step makes right.
template <class T>
study::Work before_only(const Lattice<T>& p, const study::Launch& launch) {
  const auto side = std::make_shared<int>(0);
  launch.before([=] { *side = p.n; });
  return [=] { step<T>(p.now, p.next, *side); };
}

const study::Variants<Lattice> variants{
    study::Impl::kokkos,
    {{{.name = "own-views"}, own_views<float>, own_views<double>},
     {{.name = "all-steps", .all_steps = true}, all_steps<float>, all_steps<double>},
     {{.name = "before-only"}, before_only<float>, before_only<double>},
     {{.name = "keeps-result", .on_request = true},
      own_views<float, false>,
      own_views<double, false>}}};

}  // namespace
