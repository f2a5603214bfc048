// A user's problem with two scalar results, whose input names the part of its own code that hangs.
#include <study/workload.hpp>

#include <unistd.h>

namespace study::test {
namespace {

void hang_if(bool wanted) {
  if (!wanted) return;
  while (true) sleep(1);
}

// A parallel loop every 10 ms.
void work_for_seconds(int seconds) {
  for (int i = 0; i < 100 * seconds; ++i) for_each_index(1, [](Index /*i*/) { usleep(10'000); });
}

template <class T>
struct Awkward {
  using Value = T;

  static Workload describe() {
    Workload workload{.name = "awkward", .gpu_sizes = {{1}}, .host_sizes = {{1}}};
    workload.inputs = {"constructor", "filling", "reference", "check", "endless", "slow", "sound"};
    return workload;
  }

  std::string fault;
  int steps;
  int step_parity = 0;
  T* last_step;
  T* two;

  explicit Awkward(Setup& setup)
      : fault(setup.input_name),
        steps(setup.steps),
        last_step(setup.output<T>("last step", 1)),
        two(setup.output<T>("two", 1)) {
    hang_if(fault == "constructor");
    setup.filled_input<T>("unused", 1, [hangs = fault == "filling"](T* data) {
      hang_if(hangs);
      *data = 0;
    });
    setup.expect("last step", {});
    setup.expect_that<T>("two", [hangs = fault == "check"](const T* value) -> std::string {
      hang_if(hangs);
      return *value == 2 ? "" : "it is not two";
    });
  }

  Awkward next_step() const {
    Awkward next = *this;
    next.step_parity = 1;
    return next;
  }

  template <class Real>
  void solve() const {
    hang_if(fault == "reference");
    work_for_seconds(fault == "endless" ? 3600 : fault == "slow" ? 6 : 0);
    *last_step = static_cast<T>(2 - steps % 2);
    *two = 2;
  }
};

// Only the last step's first result is right.
template <class T>
Work to_host(const Awkward<T>& p, const Launch& launch) {
  return [parity = p.step_parity, last_step = launch.host_result(p.last_step),
          two = launch.host_result(p.two)] {
    *last_step = static_cast<T>(1 + parity);
    *two = 2;
  };
}

const Variants<Awkward> variants{Impl::kokkos,
                                 {{{.name = "to-host"}, to_host<float>, to_host<double>}}};

}  // namespace
}  // namespace study::test
