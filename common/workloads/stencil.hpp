// out[y][x] = 0.25 in[y][x-1] + 0.5 in[y][x] + 0.25 in[y][x+1], with the end columns copied.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "common/advice.hpp"
#include "common/pack.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
STUDY_HOST_DEVICE T smooth(T left, T centre, T right) {
  return T(0.25) * left + T(0.5) * centre + T(0.25) * right;
}

template <class T, class Integer>
STUDY_HOST_DEVICE T smooth_cell(const T* row, Integer x, Integer width) {
  return x == 0 || x == width - 1 ? row[x] : smooth(row[x - 1], row[x], row[x + 1]);
}

// The pack starts at column x. A lane beyond the row's end gets no meaningful value.
template <class T>
STUDY_HOST_DEVICE Pack<T> smooth_pack(T before, const Pack<T>& cells, T after, Index x,
                                      Index width) {
  constexpr int end = Pack<T>::size - 1;
  const int last = width - x > end + 1 ? -1 : static_cast<int>(width - 1 - x);
  Pack<T> result;
  for (int i = 0; i <= end; ++i) {
    const T smoothed =
        smooth(i == 0 ? before : cells[i - 1], cells[i], i == end ? after : cells[i + 1]);
    result[i] = i == last || (i == 0 && x == 0) ? cells[i] : smoothed;
  }
  return result;
}

inline std::vector<Block> stencil_blocks() {
  return {{64}, {128}, {256}, {512}, {1024}, {32, 8}, {64, 4}};
}

template <class T>
struct Stencil {
  using Value = T;

  static Workload describe() {
    return {.name = "stencil",
            .title = "stencil on a 2-D grid",
            .summary = "3-point smoothing along pitched rows: a structured-grid time step",
            .size_format = "WIDTHxHEIGHT",
            .gpu_sizes = {{16384, 16384}},
            .host_sizes = {{2048, 2048}},
            .form = Form::loop_2d,
            .rules = {advice::choose_tiles()}};
  }

  Index width;
  Index height;
  Index pitch;  // elements from row to row; every row starts on a 128-byte line
  int steps;
  T* in;
  T* out;

  explicit Stencil(Setup& setup)
      : width(setup.size[0]),
        height(setup.size[1]),
        pitch(round_up(width, 128 / sizeof(T))),
        steps(setup.steps),
        in(setup.input<T>("in", pitch * height, setup.uniform(1, 2),
                          steps > 1 ? Access::read_write : Access::read_only)),
        out(setup.output<T>("out", pitch * height)) {
    // A step rounds twice, and averaging never amplifies an earlier error. The cap keeps the check
    // meaningful over millions of steps.
    const double error = std::min((2.0 * steps + 1) * roundoff<T>, 0.05);
    setup.expect(steps % 2 == 1 ? "out" : "in", {.relative = error});
    setup.should_reach_ceiling = true;
    setup.cost = {.bytes = 2.0 * sizeof(T) * width * height,
                  .flops = 5.0 * std::max<Index>(width - 2, 0) * height};
  }

  Stencil next_step() const {
    Stencil next = *this;
    std::swap(next.in, next.out);
    return next;
  }

  // Where the last step leaves its output.
  T* result() const { return steps % 2 == 1 ? out : in; }

  // Skips the sizes at which the `redundant` variants would run for very long.
  void require_brief_walk() const {
    const double cells = 1.0 * width * height;
    if (cells * steps <= 0x1p23 && cells * cells * steps <= 0x1p31) return;
    throw Unsupported("every thread walks the whole grid, which takes far too long at this size");
  }

  // A block for each such row would be too little work, so a tuned block takes several.
  bool has_short_rows() const {
    return packs_in<T>(width) < 256 && fits_int(packs_in<T>(width) * height);
  }

  template <class Real>
  void solve() const {
    for_each_chunk(height, width * steps, [this](Index first, Index last) {
      std::vector<Real> row(width);
      std::vector<Real> next(width);
      for (Index y = first; y < last; ++y) {
        std::copy_n(in + y * pitch, width, row.begin());
        next.front() = row.front();
        next.back() = row.back();
        for (int step = 0; step < steps; ++step) {
          for (Index x = 1; x + 1 < width; ++x) {
            next[x] = Real(0.25) * row[x - 1] + Real(0.5) * row[x] + Real(0.25) * row[x + 1];
          }
          row.swap(next);
        }
        std::copy(row.begin(), row.end(), result() + y * pitch);
      }
    });
  }
};

}  // namespace study
