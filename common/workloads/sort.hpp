// Puts particles in the order of their cells, with their payloads. Within a cell any order is
// right.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "common/registry.hpp"

namespace study {

// 16 bytes in f32, and 32 in f64.
template <class T>
struct alignas(16) Payload {
  T position[3];
  int id;  // its place before the sort
};

inline std::vector<Block> sort_blocks() { return {{128}, {256}, {512}}; }

template <class T>
struct Sort {
  using Value = T;

  static Workload describe() {
    return {.name = "sort",
            .title = "sorting particles into cells",
            .summary =
                "particles sorted by cell, with a payload: what a particle code does to "
                "keep its accesses local",
            .size_format = "PARTICLES",
            .gpu_sizes = {{1 << 23}},
            .host_sizes = {{1 << 17}},
            .types = {Type::f64},
            .inputs = {"drifted", "shuffled"},
            .parameters = {{"per-cell", "the mean number of particles in a cell", {16}}},
            .rules = {{"Sort into cells with a BinSort that you keep", "sort-by-key", "bin-sort",
                       "bin-sort", "sort_by_key of particles by cell"}}};
  }

  int n;
  int cells;
  const int* keys = nullptr;  // each particle's cell
  const Payload<T>* payloads = nullptr;
  int* sorted_keys = nullptr;
  Payload<T>* sorted_payloads = nullptr;

  explicit Sort(Setup& setup)
      : n(checked_int(setup.size[0])),
        cells(static_cast<int>(ceil_div(n, setup.param_within("per-cell", 1, 1 << 20)))) {
    const auto key = key_values(setup, cells);
    const auto payload = [place = setup.uniform(0, 1)](Index i) {
      const auto along = [&](int axis) { return static_cast<T>(place(3 * i + axis)); };
      return Payload<T>{{along(0), along(1), along(2)}, static_cast<int>(i)};
    };
    keys = setup.input<int>("keys", n, key);
    payloads = setup.input<Payload<T>>("payloads", n, payload);
    sorted_keys = setup.output<int>("sorted keys", n);
    sorted_payloads = setup.output<Payload<T>>("sorted payloads", n);
    setup.expect("sorted keys", {});
    setup.expect_that<Payload<T>>("sorted payloads", [=, count = n](const Payload<T>* sorted) {
      return order_fault(sorted, count, key, payload);
    });
    setup.cost = {.bytes = 2.0 * (sizeof(int) + sizeof(Payload<T>)) * n};
  }

  template <class Real>
  void solve() const {
    std::vector<int> next(cells + Index{1});
    for (int i = 0; i < n; ++i) ++next[keys[i] + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (int i = 0; i < n; ++i) {
      const int to = next[keys[i]]++;
      sorted_keys[to] = keys[i];
      sorted_payloads[to] = payloads[i];
    }
  }

 private:
  // Drifted particles were sorted a few steps ago. A quarter have since crossed into one of the six
  // neighbouring cells of a cube.
  static auto key_values(Setup& setup, Index cells) {
    const auto side = static_cast<Index>(std::cbrt(static_cast<double>(cells)));
    return [=, source = setup.random(), shuffled = setup.input_name == "shuffled",
            mean = setup.param("per-cell")](Index i) {
      if (shuffled) return source.below(cells, i);
      const Index way = source.below(24, i);
      const Index distance = way >= 6 ? 0 : (way < 2 ? 1 : (way < 4 ? side : side * side));
      return (i / mean + (way % 2 == 0 ? distance : cells - distance)) % cells;
    };
  }

  template <class Key, class Original>
  static std::string order_fault(const Payload<T>* sorted, int n, const Key& key,
                                 const Original& original) {
    std::vector<std::atomic<bool>> seen(n);
    std::atomic<Index> wrong = -1;
    const auto is_right = [&](Index i) {
      const int id = sorted[i].id;
      return id >= 0 && id < n && !seen[id].exchange(true, std::memory_order_relaxed) &&
             std::ranges::equal(sorted[i].position, original(id).position) &&
             (i == 0 || sorted[i - 1].id < 0 || key(sorted[i - 1].id) <= key(id));
    };
    for_each_index(n, [&](Index i) {
      if (!is_right(i)) wrong.store(i, std::memory_order_relaxed);
    });
    if (wrong < 0) return "";
    return "sorted payloads[" + std::to_string(wrong) +
           "] is unwritten, changed, repeated or out of order";
  }
};

}  // namespace study
