// One Kokkos kernel on space(), on the default instance, and in three parts with fences between.
#include <study/kokkos.hpp>

#include "update.hpp"

namespace {

template <class T>
struct Body {
  Update<T> p;

  KOKKOS_FUNCTION void operator()(int i) const { p.z[i] = 2 * p.x[i] + p.y[i]; }
};

template <class T>
study::Work on_space(const Update<T>& p, const study::Launch& /*launch*/) {
  return study::range_for("update", p.n, Body<T>{p});
}

template <class T>
study::Work default_instance(const Update<T>& p, const study::Launch& /*launch*/) {
  return [p] { Kokkos::parallel_for("update", p.n, Body<T>{p}); };
}

template <class T>
study::Work fenced(const Update<T>& p, const study::Launch& /*launch*/) {
  const Kokkos::View<T*> part("part", p.n);
  return [=] {
    Kokkos::parallel_for(
        "double", p.n, KOKKOS_LAMBDA(int i) { part(i) = 2 * p.x[i]; });
    Kokkos::fence();
    Kokkos::parallel_for(
        "add", p.n, KOKKOS_LAMBDA(int i) { part(i) += p.y[i]; });
    Kokkos::fence();
    Kokkos::deep_copy(study::View<T*>(p.z, p.n), part);
  };
}

const study::Variants<Update> variants{
    study::Impl::kokkos,
    {{{.name = "on-space"}, on_space<float>, on_space<double>},
     {{.name = "default-instance"}, default_instance<float>, default_instance<double>},
     {{.name = "fenced"}, fenced<float>, fenced<double>}}};

}  // namespace
