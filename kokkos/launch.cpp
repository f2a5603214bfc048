#include "common/workloads/launch.hpp"
#include "kokkos/support/graph.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

using Range = Kokkos::RangePolicy<Space>;

template <class Kernel>
struct RunOnce {
  Kernel kernel;

  KOKKOS_FUNCTION void operator()(int /*i*/) const { kernel(); }
  KOKKOS_FUNCTION void operator()(int /*x*/, int /*y*/) const { kernel(); }
  KOKKOS_FUNCTION void operator()(const Team& team) const {
    if (team.team_rank() == 0) kernel();
  }
};

// An application builds its policy at each launch, so that is timed too.
template <int padding, class T, class MakePolicy>
Work queued(const Launches<T>& p, const MakePolicy& make_policy) {
  note_policy(make_policy());
  return [=] {
    p.template repeat<padding>([&](const Mark<T, padding>& kernel) {
      Kokkos::parallel_for("launch", make_policy(), RunOnce<Mark<T, padding>>{kernel});
    });
  };
}

template <class T>
Work range(const Launches<T>& p, const Launch& /*launch*/) {
  return queued<small_functor_padding>(p, [] { return Range(space(), 0, 1); });
}
STUDY_KOKKOS_VARIANT(Launches, range, .summary = "RangePolicy, queued", .twin = "textbook",
                     .as_written = true, .control = false);

template <class T>
Work mdrange(const Launches<T>& p, const Launch& /*launch*/) {
  return queued<small_functor_padding>(p, [] { return TilePolicy<2>(space(), {0, 0}, {1, 1}); });
}
STUDY_KOKKOS_VARIANT(Launches, mdrange, .summary = "MDRangePolicy, queued", .twin = "textbook",
                     .control = false);

template <class T>
Work team(const Launches<T>& p, const Launch& launch) {
  const int size = team_policy({launch.block.x}, league_of(1), RunOnce<Mark<T>>{}).team_size();
  return queued<small_functor_padding>(
      p, [size] { return Kokkos::TeamPolicy<Space>(space(), 1, size); });
}
STUDY_KOKKOS_VARIANT(Launches, team, .summary = "TeamPolicy, queued", .blocks = {{256}},
                     .twin = "textbook", .teams = true, .control = false);

template <class T>
Work large(const Launches<T>& p, const Launch& /*launch*/) {
  return queued<large_functor_padding>(p, [] { return Range(space(), 0, 1); });
}
STUDY_KOKKOS_VARIANT(Launches, large, .summary = "RangePolicy, with a 2 KiB functor",
                     .twin = "large");

template <class T>
Work large_light(const Launches<T>& p, const Launch& /*launch*/) {
  return queued<large_functor_padding>(p, [] {
    return Kokkos::Experimental::require(Range(space(), 0, 1),
                                         Kokkos::Experimental::WorkItemProperty::HintLightWeight);
  });
}
STUDY_KOKKOS_VARIANT(Launches, large_light, .summary = "the same, with HintLightWeight",
                     .twin = "large", .based_on = "large");

template <class T>
Work fenced(const Launches<T>& p, const Launch& /*launch*/) {
  note_policy(Range(space(), 0, 1));
  return [=] {
    p.repeat([](const Mark<T>& kernel) {
      Kokkos::parallel_for("launch", Range(space(), 0, 1), RunOnce<Mark<T>>{kernel});
      space().fence("launch");
    });
  };
}
STUDY_KOKKOS_VARIANT(Launches, fenced, .summary = "RangePolicy, and a fence after each",
                     .twin = "fenced");

template <class T>
Work graph(const Launches<T>& p, const Launch& /*launch*/) {
  require_small_graph(p.n);
  return as_graph([&](GraphNode node) {
    p.repeat([&](const Mark<T>& kernel) {
      node = node.then_parallel_for("launch", Range(0, 1), RunOnce<Mark<T>>{kernel});
    });
  });
}
STUDY_KOKKOS_VARIANT(Launches, graph, .summary = "replayed as a Kokkos::Graph",
                     .policy = graph_line, .twin = "graph");

}  // namespace
}  // namespace study
