// A user's problem with parameters of its own: `terms` values of 2 to the power `order`.
#include <study/workload.hpp>

namespace study::test {
namespace {

template <class T>
struct Powers {
  using Value = T;

  static Workload describe() {
    return {.name = "powers",
            .gpu_sizes = {{8}},
            .host_sizes = {{8}},
            .parameters = {{"order", "the exponent", {1, 2}}, {"terms", "values an element", {3}}}};
  }

  Index order;
  Index count;
  T* powers;

  explicit Powers(Setup& setup)
      : order(setup.param("order")),
        count(setup.size[0] * setup.param("terms")),
        powers(setup.output<T>("powers", count)) {
    setup.expect("powers", {});
    setup.cost = {static_cast<double>(count * sizeof(T)), static_cast<double>(count * order)};
  }

  template <class Real>
  void solve() const {
    for (Index i = 0; i < count; ++i) powers[i] = static_cast<T>(Index{1} << order);
  }
};

// A workload is registered by its first variant. The tests run only its reference.
template <class T>
Work unused(const Powers<T>& /*problem*/, const Launch& /*launch*/) {
  throw Unsupported("only the reference is written");
}
STUDY_VENDOR_VARIANT(Powers, unused, .on_request = true);

// What the linker makes of two function templates with one name, in a .cu and a .cpp file.
template <class T>
struct Clash : Powers<T> {
  using Powers<T>::Powers;

  static Workload describe() {
    Workload workload = Powers<T>::describe();
    workload.name = "clash";
    return workload;
  }
};

template <class T>
Work tuned(const Clash<T>& /*problem*/, const Launch& /*launch*/) {
  return [] {};
}
STUDY_NATIVE_VARIANT(Clash, tuned);
STUDY_KOKKOS_VARIANT(Clash, tuned);

}  // namespace
}  // namespace study::test
