// The smallest time step that any cell allows, and that cell, delivered to the host.
#include <study/kokkos.hpp>

#include <algorithm>

namespace {

template <class T>
struct TimeStep {
  using Value = T;

  static study::Workload describe() {
    return {.name = "time-step", .gpu_sizes = {{1000003}}, .host_sizes = {{1001}}};
  }

  study::Index n;
  const T* allowed;
  T* smallest;
  study::Index* place;

  explicit TimeStep(study::Setup& setup)
      : n(setup.size[0]),
        allowed(setup.input<T>(
            "allowed", n,
            [n = n, value = setup.uniform(1, 2)](auto i) { return i == n / 3 ? 0.5 : value(i); })),
        smallest(setup.output<T>("smallest", 1)),
        place(setup.output<study::Index>("place", 1)) {
    setup.expect("smallest", {});
    setup.expect("place", {});
  }

  template <class Real>
  void solve() const {
    *place = std::min_element(allowed, allowed + n) - allowed;
    *smallest = allowed[*place];
  }
};

template <class T, bool delivers_place = true>
study::Work min_loc(const TimeStep<T>& p, const study::Launch& launch) {
  using MinLoc = Kokkos::MinLoc<T, study::Index>;
  using Found = typename MinLoc::value_type;
  return [p, smallest = launch.host_result(p.smallest), place = launch.host_result(p.place)] {
    Found found;
    Kokkos::parallel_reduce(
        "time step", p.n,
        KOKKOS_LAMBDA(study::Index i, Found & least) {
          if (p.allowed[i] < least.val) least = {p.allowed[i], i};
        },
        MinLoc(found));
    *smallest = found.val;
    if (delivers_place) *place = found.loc;
  };
}

const study::Variants<TimeStep> variants{
    study::Impl::kokkos,
    {{{.name = "min-loc"}, min_loc<float>, min_loc<double>},
     {{.name = "no-place", .on_request = true}, min_loc<float, false>, min_loc<double, false>}}};

}  // namespace
