// A warm cubic crystal with open faces, and its neighbour list. Lengths are in sigma.
#pragma once

#include <study/workload.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace lj {

using study::Index;

struct Crystal {
  static constexpr double spacing = 1.12;
  static constexpr double jitter = 0.05;
  // Sites up to sqrt(6) spacings away. No atom beyond them can come within the cutoff.
  static constexpr int most_neighbours = 80;

  Index edge;

  Index atoms() const { return edge * edge * edge; }

  std::array<Index, 3> site(Index atom) const {
    return {atom % edge, atom / edge % edge, atom / edge / edge};
  }

  // Calls visit(k, neighbour) for each one, and returns their number.
  template <class Visit>
  int for_each_neighbour(Index atom, const Visit& visit) const {
    const auto [x, y, z] = site(atom);
    const auto inside = [this](Index at) { return at >= 0 && at < edge; };
    int count = 0;
    for_each_offset([&, x = x, y = y, z = z](int dx, int dy, int dz) {
      if (inside(x + dx) && inside(y + dy) && inside(z + dz))
        visit(count++, atom + dx + edge * (dy + edge * dz));
    });
    return count;
  }

  // The length of the whole list, without building it.
  double pairs() const {
    const auto room = [this](int step) { return std::max<double>(edge - std::abs(step), 0); };
    double count = 0;
    for_each_offset([&](int dx, int dy, int dz) { count += room(dx) * room(dy) * room(dz); });
    return count;
  }

 private:
  template <class Visit>
  static void for_each_offset(const Visit& visit) {
    for (int dz = -2; dz <= 2; ++dz) {
      for (int dy = -2; dy <= 2; ++dy) {
        for (int dx = -2; dx <= 2; ++dx) {
          const int squared = dx * dx + dy * dy + dz * dz;
          if (squared > 0 && squared <= 6) visit(dx, dy, dz);
        }
      }
    }
  }
};

}  // namespace lj
