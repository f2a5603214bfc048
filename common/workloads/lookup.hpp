// Monte Carlo look-ups in tables of cross sections, a collision for each particle. A variant may
// use any random generator. It reports each draw, and the result is checked against that.
#pragma once

#include <array>
#include <atomic>
#include <string>
#include <vector>

#include "common/algorithms/cross_sections.hpp"
#include "common/registry.hpp"

namespace study {

inline std::vector<Block> lookup_blocks() { return {{128}, {256}, {512}}; }

// The tables' entries, as functions of their indices.
template <class T>
struct TableValues {
  Random source;

  // Points crowd towards low energies, and each nuclide has its own.
  T energy(Index nuclide, Index point) const {
    const bool is_inner = point > 0 && point < table_points - 1;
    const double shift = is_inner ? source.fraction(4 * (nuclide * table_points + point)) / 2 : 0;
    const double root = (static_cast<double>(point) + shift) / (table_points - 1);
    return static_cast<T>(root * root);
  }

  TablePoint<T> point(Index i) const {
    const auto value = [&](int kind) { return static_cast<T>(1 + source.fraction(4 * i + kind)); };
    return {energy(i / table_points, i % table_points), {value(1), value(2), value(3)}};
  }

  int shortcut(Index i) const {
    const double least = static_cast<double>(i % (shortcut_bins + 1)) / shortcut_bins;
    int point = std::min(static_cast<int>(std::sqrt(least) * table_points) + 1, table_points - 2);
    while (energy(i / (shortcut_bins + 1), point) > least) --point;
    return point;
  }

  // An odd stride visits each nuclide once.
  int member(Index i) const {
    return static_cast<int>((i * 37 + i / table_nuclides * 11) % table_nuclides);
  }

  T density(Index i) const { return static_cast<T>(1 + source.fraction(-1 - i)); }
};

template <class T>
struct Lookup {
  using Value = T;

  static Workload describe() {
    return {
        .name = "lookup",
        .title = "Monte Carlo table look-ups",
        .summary = "Monte Carlo table look-ups: random numbers, searches and divergent branches",
        .size_format = "PARTICLES",
        .gpu_sizes = {{1 << 22}},
        .host_sizes = {{1 << 15}},
        .types = {Type::f64},
        .ceiling = Ceiling::none,
        .parameters = {{"nuclides", "the nuclides of the largest material", {1, 16}}},
        .rules = {{"Draw random numbers from a counter", "range-pool", "range-counter",
                   "counter-draws", "a random pool for a single draw"},
                  {"Draw random numbers from a counter", "tuned-pool", "tuned", "counter-draws"}}};
  }

  static constexpr Index point_count = Index{table_points} * table_nuclides;
  static constexpr Index member_count = Index{table_nuclides} * table_materials;

  Index particles;
  int nuclides;
  Random counter;  // the counter-based generator: its bits(i) are particle i's draw
  const TablePoint<T>* points = nullptr;
  const int* shortcuts = nullptr;
  const int* members = nullptr;
  const T* densities = nullptr;
  Collision<T>* collisions = nullptr;

  explicit Lookup(Setup& setup)
      : particles(setup.size[0]),
        nuclides(static_cast<int>(setup.param_within("nuclides", 1, table_nuclides))),
        counter(setup.random()) {
    const TableValues<T> values{setup.random()};
    points =
        setup.input<TablePoint<T>>("points", point_count, [=](Index i) { return values.point(i); });
    shortcuts = setup.input<int>("shortcuts", Index{shortcut_bins + 1} * table_nuclides,
                                 [=](Index i) { return values.shortcut(i); });
    members = setup.input<int>("members", member_count, [=](Index i) { return values.member(i); });
    densities =
        setup.input<T>("densities", member_count, [=](Index i) { return values.density(i); });
    collisions = setup.output<Collision<T>>("collisions", particles);
    setup.expect_that<Collision<T>>(
        "collisions", [values, n = particles, most = nuclides](const Collision<T>* found) {
          const std::string fault = collision_fault(values, most, found, n);
          return fault.empty() ? randomness_fault(found, n) : fault;
        });
    setup.cost = {.bytes = 1.0 * sizeof(Collision<T>) * particles};
  }

  template <class Model>
  STUDY_HOST_DEVICE CrossSections<Model, T> tables() const {
    return {points, shortcuts, members, densities, nuclides};
  }

  // The `host` variant. No reference is needed, since each collision is checked by its draw.
  template <class Real>
  void solve() const {
    for_each_chunk(particles, 50 * nuclides, [this](Index first, Index last) {
      for (Index i = first; i < last; ++i)
        collisions[i] = tables<Pointers>().collide(counter.bits(i));
    });
  }

 private:
  // Every term is positive. One has 9 roundings, and the sums one more for each nuclide and
  // reaction. A draw that is as near as that to the border of two reactions may pick either.
  static bool is_right(const CrossSections<Pointers, T>& tables, const Collision<T>& found) {
    using Real = Wider<T>;
    const Draw<T> draw(found.draw);
    Real sums[reactions]{};
    tables.template add_up<false>(draw, sums);
    const Real total = sums[0] + sums[1] + sums[2];
    const Real limit = (12 + tables.most_nuclides) * roundoff<T> * total;
    if (!(std::abs(found.cross_section - total) <= limit)) return false;
    Real chosen = draw.reaction * total;
    for (int kind = 0; kind < reactions; chosen -= sums[kind++]) {
      const Real after = Draw<Real>(found.draw).energy_after(kind);
      if (chosen >= -2 * limit && chosen <= sums[kind] + 2 * limit &&
          std::abs(found.energy_after - after) <= 2 * roundoff<T> * after)
        return true;
    }
    return false;
  }

  static std::string collision_fault(const TableValues<T>& values, int nuclides,
                                     const Collision<T>* found, Index n) {
    std::vector<TablePoint<T>> points(point_count);
    std::array<int, member_count> members{};
    std::array<T, member_count> densities{};
    for_each_index(point_count, [&](Index i) { points[i] = values.point(i); });
    for (Index i = 0; i < member_count; ++i) {
      members[i] = values.member(i);
      densities[i] = values.density(i);
    }
    const CrossSections<Pointers, T> tables(points.data(), nullptr, members.data(),
                                            densities.data(), nuclides);
    std::atomic<Index> wrong = -1;
    for_each_chunk(n, 50 * nuclides, [&](Index first, Index last) {
      for (Index i = first; i < last; ++i) {
        if (!is_right(tables, found[i])) wrong.store(i, std::memory_order_relaxed);
      }
    });
    if (wrong < 0) return "";
    return "collisions[" + std::to_string(wrong) + "] is unwritten, or is not what its draw gives";
  }

  // Equal or similar draws would make the look-ups cheap. So each bit must be set in half of the
  // draws, and differ between half of the neighbours, to within eight standard deviations.
  static std::string randomness_fault(const Collision<T>* found, Index n) {
    std::array<std::atomic<Index>, 128> counts{};
    for_each_chunk(n - 1, 128, [&](Index first, Index last) {
      std::array<Index, 128> own{};
      for (Index i = first; i < last; ++i) {
        for (int bit = 0; bit < 64; ++bit) {
          own[bit] += static_cast<Index>(found[i].draw >> bit & 1);
          own[64 + bit] += static_cast<Index>((found[i].draw ^ found[i + 1].draw) >> bit & 1);
        }
      }
      for (std::size_t i = 0; i < own.size(); ++i) counts[i] += own[i];
    });
    const auto pairs = static_cast<double>(n - 1);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (std::abs(static_cast<double>(counts[i]) - pairs / 2) > 4 * std::sqrt(pairs))
        return "bit " + std::to_string(i % 64) + " of the draws is not random";
    }
    return "";
  }
};

}  // namespace study
