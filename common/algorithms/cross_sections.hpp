// One Monte Carlo collision. A random draw gives the particle's energy and material, and picks its
// reaction. For each nuclide of the material, a search of that nuclide's own grid of energies finds
// the two points to interpolate between.
#pragma once

#include <cmath>
#include <cstdint>

#include "common/arrays.hpp"

namespace study {

constexpr int table_nuclides = 64;
constexpr int table_points = 8192;  // of each nuclide
constexpr int table_materials = 4;
constexpr int shortcut_bins = 4096;  // of equal width in energy
constexpr int reactions = 3;         // scattering, capture and fission

template <class T>
struct alignas(16) TablePoint {
  T energy;  // rising from 0 to 1
  T cross_sections[reactions];
};

template <class T>
struct Collision {
  std::uint64_t draw;  // kept so that any generator's results can be checked
  T cross_section;     // of all reactions
  T energy_after;
};

// What 64 random bits stand for. Each fraction is exact in f32.
template <class T>
struct Draw {
  T energy;
  T reaction;  // as a share of the total cross section
  T scatter;
  int material;

  STUDY_HOST_DEVICE explicit Draw(std::uint64_t bits)
      : energy(static_cast<T>(static_cast<int>(bits >> 40)) * T{0x1p-24}),
        reaction(static_cast<T>(static_cast<int>(bits >> 20 & 0xfffff)) * T{0x1p-20}),
        scatter(static_cast<T>(static_cast<int>(bits >> 4 & 0xffff)) * T{0x1p-16}),
        material(static_cast<int>(bits >> 2 & (table_materials - 1))) {}

  STUDY_HOST_DEVICE T energy_after(int kind) const {
    if (kind == 0) return energy * (1 + scatter) / 2;
    return kind == 1 ? T{} : std::sqrt(scatter);
  }
};

template <class Model, class T>
struct CrossSections {
  ArrayOf<Model, const TablePoint<T>**> points;  // (point, nuclide)
  ArrayOf<Model, const int**> shortcuts;  // (bin, nuclide): the last point at or below the bin
  ArrayOf<Model, const int**> members;    // (place, material): a nuclide
  ArrayOf<Model, const T**> densities;    // (place, material)
  int most_nuclides;                      // each material has half as many as the one before

  STUDY_HOST_DEVICE CrossSections(const TablePoint<T>* points, const int* shortcuts,
                                  const int* members, const T* densities, int most_nuclides)
      : points(points, table_points, table_nuclides),
        shortcuts(shortcuts, shortcut_bins + 1, table_nuclides),
        members(members, table_nuclides, table_materials),
        densities(densities, table_nuclides, table_materials),
        most_nuclides(most_nuclides) {}

  // The last point at or below an energy. A shortcut leaves only a step or two of the search.
  template <bool with_shortcut>
  STUDY_HOST_DEVICE int search(int nuclide, T energy) const {
    const auto bin = static_cast<int>(energy * shortcut_bins);
    int low = with_shortcut ? shortcuts(bin, nuclide) : 0;
    int high = with_shortcut ? shortcuts(bin + 1, nuclide) + 1 : table_points - 1;
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      (points(middle, nuclide).energy <= energy ? low : high) = middle;
    }
    return low;
  }

  template <bool with_shortcut, class Real>
  STUDY_HOST_DEVICE void add_up(const Draw<T>& draw, Real (&sums)[reactions]) const {
    const int nuclides = ((most_nuclides - 1) >> draw.material) + 1;
    for (int place = 0; place < nuclides; ++place) {
      const int nuclide = members(place, draw.material);
      const int point = search<with_shortcut>(nuclide, draw.energy);
      const TablePoint<T> below = points(point, nuclide);
      const TablePoint<T> above = points(point + 1, nuclide);
      const Real way = (Real{draw.energy} - below.energy) / (Real{above.energy} - below.energy);
      for (int kind = 0; kind < reactions; ++kind) {
        const Real least = below.cross_sections[kind];
        sums[kind] +=
            densities(place, draw.material) * (least + way * (above.cross_sections[kind] - least));
      }
    }
  }

  template <bool with_shortcut = false>
  STUDY_HOST_DEVICE Collision<T> collide(std::uint64_t bits) const {
    const Draw<T> draw(bits);
    T sums[reactions]{};
    add_up<with_shortcut>(draw, sums);
    const T total = sums[0] + sums[1] + sums[2];
    const T chosen = draw.reaction * total;
    const int kind = chosen < sums[0] ? 0 : (chosen < sums[0] + sums[1] ? 1 : 2);
    return {bits, total, draw.energy_after(kind)};
  }
};

}  // namespace study
