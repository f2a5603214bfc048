// A reduction over the five fields of a gas on a 3-D grid, delivered to the host. The input
// `time-step` asks for the shortest step that any cell allows, and for that cell. The input
// `totals` asks for five sums. Rows are not padded.
#pragma once

#include <cmath>
#include <limits>

#include "common/advice.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct GasCell {
  T density, pressure, u, v, w;
};

constexpr int gas_fields = 5;

template <class T>
STUDY_HOST_DEVICE T allowed_step(const GasCell<T>& gas) {
  const T sound = std::sqrt(T{1.5} * gas.pressure / gas.density);
  return 1 / (sound + std::fabs(gas.u) + std::fabs(gas.v) + std::fabs(gas.w));
}

template <class T>
struct StepLimit {
  T step;
  Index cell;
};

// Mass, the three momenta, and pressure. As in production codes, they are double for either type.
struct GasTotals {
  double of[gas_fields];
};

template <class T>
STUDY_HOST_DEVICE GasTotals conserved(const GasCell<T>& gas) {
  return {
      {gas.density, gas.density * gas.u, gas.density * gas.v, gas.density * gas.w, gas.pressure}};
}

// The two reductions: what one cell gives, and how two such values are joined.
template <class T>
struct ShortestStep {
  using Value = StepLimit<T>;

  STUDY_HOST_DEVICE static Value identity() { return {std::numeric_limits<T>::max(), 0}; }
  STUDY_HOST_DEVICE static Value of(const GasCell<T>& gas, Index cell) {
    return {allowed_step(gas), cell};
  }
  STUDY_HOST_DEVICE Value operator()(const Value& a, const Value& b) const {
    return b.step < a.step ? b : a;
  }
};

template <class T>
struct SumTotals {
  using Value = GasTotals;

  STUDY_HOST_DEVICE static Value identity() { return {}; }
  STUDY_HOST_DEVICE static Value of(const GasCell<T>& gas, Index /*cell*/) {
    return conserved(gas);
  }
  STUDY_HOST_DEVICE Value operator()(Value a, const Value& b) const {
    for (int i = 0; i < gas_fields; ++i) a.of[i] += b.of[i];
    return a;
  }
};

inline std::vector<Block> minloc_blocks() { return {{128}, {256}, {512}}; }

template <class T>
struct MinLoc {
  using Value = T;

  static Workload describe() {
    return {.name = "minloc",
            .title = "reduction over a 3-D grid",
            .summary = "a time-step limit with its place, or five sums, over five 3-D fields",
            .size_format = "WIDTHxHEIGHTxDEPTH",
            .gpu_sizes = {{320, 320, 320}},
            .host_sizes = {{96, 96, 64}},
            .types = {Type::f64},
            .inputs = {"time-step", "totals"},
            .ceiling = Ceiling::read,
            .form = Form::grid_reduction,
            .rules = {advice::flatten_reductions(), advice::tile_reductions()}};
  }

  Index width;
  Index height;
  Index depth;
  Index cells;
  bool wants_totals;
  const T *density, *pressure, *u, *v, *w;
  StepLimit<T>* limit = nullptr;
  GasTotals* totals = nullptr;

  explicit MinLoc(Setup& setup)
      : width(setup.size[0]),
        height(setup.size[1]),
        depth(setup.size[2]),
        cells(width * height * depth),
        wants_totals(setup.input_name == "totals"),
        density(setup.input<T>("density", cells, steps_above(setup, 1))),
        pressure(setup.input<T>("pressure", cells, steps_above(setup, 1))),
        u(setup.input<T>("u", cells, with_one_fast_cell(setup, cells))),
        v(setup.input<T>("v", cells, steps_above(setup, -0.5))),
        w(setup.input<T>("w", cells, steps_above(setup, -0.5))) {
    if (wants_totals) {
      totals = setup.output<GasTotals>("totals", 1);
      setup.expect("totals", {});  // every term is a small multiple of 2^-14, so sums are exact
    } else {
      limit = setup.output<StepLimit<T>>("limit", 1);
      setup.expect("limit", {.relative = 7 * roundoff<T>});  // seven operations on positive terms
    }
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 1.0 * gas_fields * sizeof(T) * cells, .flops = 8.0 * cells};
  }

  // Calls use(reduction, result) with the reduction that the input asks for.
  template <class Use>
  Work with_reduction(const Use& use) const {
    return wants_totals ? use(SumTotals<T>{}, totals) : use(ShortestStep<T>{}, limit);
  }

  template <class Real = T>
  STUDY_HOST_DEVICE GasCell<Real> gas(Index i) const {
    return {density[i], pressure[i], u[i], v[i], w[i]};
  }

  template <class Real>
  void solve() const {
    if (wants_totals) {
      *totals = reduce(SumTotals<T>{}, [this](Index i) { return gas(i); });
    } else {
      const auto found = reduce(ShortestStep<Real>{}, [this](Index i) { return gas<Real>(i); });
      *limit = {static_cast<T>(found.step), found.cell};
    }
  }

 private:
  // Odd multiples of 1/128 in [least, least + 1], so never zero.
  static auto steps_above(Setup& setup, double least) {
    return [least, source = setup.random()](Index i) {
      return least + static_cast<double>(2 * source.below(64, i) + 1) / 128;
    };
  }

  // One cell is so much faster than the rest that no rounding can change which one it is.
  static auto with_one_fast_cell(Setup& setup, Index cells) {
    const Index fast = setup.random().below(cells, cells);
    return [fast, usual = steps_above(setup, -0.5)](Index i) { return i == fast ? 4 : usual(i); };
  }

  template <class Reduction, class Gas>
  auto reduce(Reduction join, const Gas& gas_at) const {
    constexpr Index length = 4096;
    std::vector parts(ceil_div(cells, length), Reduction::identity());
    for_each_chunk(std::ssize(parts), length, [&](Index first, Index last) {
      for (Index i = first * length; i < std::min(cells, last * length); ++i)
        parts[i / length] = join(parts[i / length], Reduction::of(gas_at(i), i));
    });
    return std::accumulate(parts.begin(), parts.end(), Reduction::identity(), join);
  }
};

}  // namespace study
