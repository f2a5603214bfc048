// N launches of a kernel that does nothing, except that the last one leaves a mark.
#pragma once

#include "common/registry.hpp"

namespace study {

constexpr int small_functor_padding = 8;
constexpr int large_functor_padding = 2048;

// `padding` bytes stand for the Views and parameters that a real kernel captures.
template <class T, int padding = small_functor_padding>
struct Mark {
  T* mark;  // null in all but the last launch
  T value;
  char unused[padding]{};

  STUDY_HOST_DEVICE void operator()() const {
    if (mark != nullptr) *mark = value;
  }
};

template <class T>
struct Launches {
  using Value = T;

  static Workload describe() {
    return {.name = "launch",
            .title = "empty kernel launches",
            .summary = "empty kernels: the fixed cost that bounds a code of many small loops",
            .size_format = "LAUNCHES",
            .gpu_sizes = {{2000}},
            .host_sizes = {{2000}},
            .ceiling = Ceiling::none,
            .counts_launches = true,
            .form = Form::short_launch,
            .rules = {{"Replay short kernels as a graph", "range", "graph", "graph"},
                      {"Do not fence after each kernel", "fenced", "range", "fences"},
                      {"Launch a large functor with HintLightWeight", "large", "large-light"}}};
  }

  Index n;
  T* mark;

  explicit Launches(Setup& setup) : n(setup.size[0]), mark(setup.output<T>("mark", 1)) {
    if (n > (1 << 22)) throw Unsupported("more than 2^22 launches would take minutes");
    setup.expect("mark", {});
  }

  // Calls launch_one(kernel) n times.
  template <int padding = small_functor_padding, class LaunchOne>
  void repeat(const LaunchOne& launch_one) const {
    Mark<T, padding> kernel{nullptr, static_cast<T>(n)};
    for (Index i = 1; i < n; ++i) launch_one(kernel);
    kernel.mark = mark;
    launch_one(kernel);
  }

  template <class Real>
  void solve() const {
    repeat([](const auto& kernel) { kernel(); });
  }
};

}  // namespace study
