// The code that a report shows before and after each rule, cut out between the marks in brackets.
// The tests compile it. A workload's describe() names each, with the variants that measure it.
#include <Kokkos_Core.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>

#include <cstdint>

// The lines are shown as they stand here, in a narrow column.
// clang-format off
namespace rule_examples {

using Space = Kokkos::DefaultExecutionSpace;
using Array = Kokkos::View<double*>;
using Keys = Kokkos::View<int*>;

double flat_reduction(const Kokkos::View<double**>& a, int nx, int ny) {
  double sum = 0;
  // [flat-reduction before]
  Kokkos::parallel_reduce(Kokkos::MDRangePolicy({0, 0}, {nx, ny}),
      KOKKOS_LAMBDA(int x, int y, double& s) { s += a(x, y); }, sum);
  // [end]
  // [flat-reduction after]
  const Kokkos::View<double*> flat(a.data(), a.size());  // unpadded
  Kokkos::parallel_reduce(flat.size(),
      KOKKOS_LAMBDA(int i, double& s) { s += flat(i); }, sum);
  // [end]
  return sum;
}

KOKKOS_FUNCTION void complex_parts(const Kokkos::View<Kokkos::complex<double>*>& grid, int i,
                                   Kokkos::complex<double> weight) {
  // [complex-parts before]
  Kokkos::atomic_add(&grid(i), weight);
  // [end]
  // [complex-parts after]
  Kokkos::atomic_add(&grid(i).real(), weight.real());
  Kokkos::atomic_add(&grid(i).imag(), weight.imag());
  // [end]
}

void kept_views(bool (*running)(), void (*step)(const Array&), int n) {
  // [kept-views before]
  while (running()) step(Kokkos::View<double*>("work", n));
  // [end]
  // [kept-views after]
  const Kokkos::View<double*> work("work", n);
  while (running()) step(work);
  // [end]
}

void tile(int nx, int ny, int block_x, int block_y) {
  // [tile before]
  const Kokkos::MDRangePolicy by_default({0, 0}, {nx, ny});
  // [end]
  // [tile after]
  // Start from your CUDA kernel's block, with x along the contiguous index.
  const Kokkos::MDRangePolicy tiled({0, 0}, {nx, ny}, {block_x, block_y});
  // [end]
}

void layout(int nx, int ny, int nz) {
  {
    // [layout before]
    using Field = Kokkos::View<float****, Kokkos::LayoutRight>;
    // [end]
    const Field field("f", nx, ny, nz, 19);
  }
  // [layout after]
  using Field = Kokkos::View<float****, Kokkos::LayoutLeft>;
  // [end]
  const Field field("f", nx, ny, nz, 19);
}

KOKKOS_INLINE_FUNCTION void solve(double* matrix, int n) { matrix[0] = n; }

template <int order>
KOKKOS_FUNCTION void solve(double* matrix) { matrix[0] = order; }

KOKKOS_FUNCTION void fixed_arrays(int order) {
  constexpr int largest = 32;
  {
    // [fixed-arrays before]
    double matrix[largest * largest];
    solve(matrix, order);  // loops to a run-time order
    // [end]
  }
  // [fixed-arrays after]
  double matrix[8 * 8];
  solve<8>(matrix);  // an instance for each order
  // [end]
}

struct Update {
  KOKKOS_FUNCTION void operator()(int /*i*/) const {}
};

void graph(int n, Update first, Update second) {
  // [graph before]
  Kokkos::parallel_for(n, first);
  Kokkos::parallel_for(n, second);
  // [end]
  // [graph after]
  auto graph = Kokkos::Experimental::create_graph([&](auto&& root) {
    root.then_parallel_for(n, first).then_parallel_for(n, second); });
  graph.submit();  // in each step
  // [end]
}

void fences(int n, Update update) {
  // [fences before]
  Kokkos::parallel_for(n, update);
  Kokkos::fence();
  // [end]
  // [fences after]
  Kokkos::parallel_for(n, update);
  // [end]
}

KOKKOS_FUNCTION double narrow_indices(const Keys& starts, const Array& values, int row) {
  double sum = 0;
  // [narrow-indices before]
  for (std::int64_t k = starts(row); k < starts(row + 1); ++k) sum += values(k);
  // [end]
  // [narrow-indices after]
  for (int k = starts(row); k < starts(row + 1); ++k) sum += values(k);
  // [end]
  return sum;
}

void bin_sort(const Space& space, const Keys& keys, const Keys& order, int cells) {
  // [bin-sort before]
  Kokkos::Experimental::sort_by_key(space, keys, order);
  // [end]
  // [bin-sort after]
  Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>> sorter(space, keys, {cells, 0, cells});
  Kokkos::deep_copy(space, sorter.bin_count_atomic, 0);  // in each step
  sorter.create_permute_vector(space);                   // in each step
  // [end]
}

KOKKOS_INLINE_FUNCTION std::uint64_t your_hash(std::uint64_t seed, int item) { return seed + item; }

KOKKOS_FUNCTION void counter_draws(const Kokkos::Random_XorShift64_Pool<>& pool,
                                   const Kokkos::View<std::uint64_t*>& draws, std::uint64_t seed,
                                   int i) {
  // [counter-draws before]
  auto generator = pool.get_state();
  draws(i) = generator.urand64();
  pool.free_state(generator);
  // [end]
  // [counter-draws after]
  draws(i) = your_hash(seed, i);
  // [end]
}

void face_kernel(const Space& space, const Kokkos::View<double**>& message,
                 const Kokkos::View<double**, Kokkos::LayoutStride>& face, int nx, int league) {
  using Team = Kokkos::TeamPolicy<>::member_type;
  // [face-kernel before]
  Kokkos::deep_copy(space, message, face);
  // [end]
  // [face-kernel after]
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(space, league, 256), KOKKOS_LAMBDA(const Team& t) {
    const unsigned i = t.league_rank() * t.team_size() + t.team_rank();
    if (i < face.size()) message(i % nx, i / nx) = face(i % nx, i / nx); });
  // [end]
}

void memory_traits(const Array& array) {
  {
    // [restrict before]
    const Kokkos::View<const double*> x = array;
    // [end]
  }
  {
    // [restrict after]
    const Kokkos::View<const double*, Kokkos::MemoryTraits<Kokkos::Restrict>> x = array;
    // [end]
  }
  {
    // [random-access before]
    const Kokkos::View<const double*> x = array;
    // [end]
  }
  // [random-access after]
  const Kokkos::View<const double*, Kokkos::MemoryTraits<Kokkos::RandomAccess>> x = array;
  // [end]
}

KOKKOS_FUNCTION void scatter_view(const Keys& counts,
                                  const Kokkos::Experimental::ScatterView<int*>& scatter, int bin) {
  // [scatter-view before]
  Kokkos::atomic_add(&counts(bin), 1);
  // [end]
  // [scatter-view after]
  scatter.access()(bin) += 1;  // and contribute(counts, scatter) after the kernel
  // [end]
}

void fixed_extent(int nx, int ny, int nz) {
  {
    // [fixed-extent before]
    const Kokkos::View<float****> f("f", nx, ny, nz, 19);
    // [end]
  }
  // [fixed-extent after]
  const Kokkos::View<float***[19]> f("f", nx, ny, nz);
  // [end]
}

}  // namespace rule_examples
// clang-format on
