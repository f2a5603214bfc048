#include "common/workloads/lookup.hpp"

#include <Kokkos_Random.hpp>

#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// Each draw locks one of the pool's states, advances it, and hands it back.
struct FromPool {
  Kokkos::Random_XorShift64_Pool<Space> pool;

  explicit FromPool(Random seed) : pool(seed.seed) {}

  KOKKOS_FUNCTION std::uint64_t bits(Index /*particle*/) const {
    auto generator = pool.get_state();
    const std::uint64_t draw = generator.urand64();
    pool.free_state(generator);
    return draw;
  }
};

// Generator is FromPool, or the counter-based Random, which has no state.
template <class T, class Generator, bool with_shortcut>
struct CollideParticle {
  Generator generator;
  CrossSections<Views, T> tables;
  View<Collision<T>*> collisions;

  explicit CollideParticle(const Lookup<T>& p)
      : generator(p.counter),
        tables(p.template tables<Views>()),
        collisions(p.collisions, p.particles) {}

  KOKKOS_FUNCTION void operator()(Index i) const {
    collisions(i) = tables.template collide<with_shortcut>(generator.bits(i));
  }
};

template <class Generator, class T>
Work range(const Lookup<T>& p, const Launch& /*launch*/) {
  return parallel_for_work("lookup.range", default_range(p.particles),
                           CollideParticle<T, Generator, false>(p));
}
STUDY_KOKKOS_VARIANT(Lookup, range<FromPool>, .name = "range-pool",
                     .summary = "RangePolicy, with a Random_XorShift64_Pool", .as_written = true,
                     .partner = "curand");
STUDY_KOKKOS_VARIANT(Lookup, range<Random>, .name = "range-counter",
                     .summary = "RangePolicy, with a counter-based generator", .twin = "textbook",
                     .based_on = "range-pool");

template <class Generator, bool with_shortcut, class T>
Work collide_in_teams(const Lookup<T>& p, const Launch& launch) {
  return team_for_each("lookup.team", p.particles, launch.block,
                       CollideParticle<T, Generator, with_shortcut>(p));
}

template <class T>
Work team(const Lookup<T>& p, const Launch& launch) {
  return collide_in_teams<Random, false>(p, launch);
}
STUDY_KOKKOS_VARIANT(Lookup, team, .summary = "TeamPolicy, with a counter-based generator",
                     .blocks = {{256}}, .twin = "textbook", .teams = true,
                     .based_on = "range-counter");

template <class Generator, class T>
Work tuned(const Lookup<T>& p, const Launch& launch) {
  return collide_in_teams<Generator, true>(p, launch);
}
STUDY_KOKKOS_VARIANT(Lookup, tuned<Random>, .summary = "a table of shortcuts starts each search",
                     .blocks = lookup_blocks(), .twin = "tuned", .teams = true);
STUDY_KOKKOS_VARIANT(Lookup, tuned<FromPool>, .name = "tuned-pool",
                     .summary = "tuned, with a Random_XorShift64_Pool", .blocks = {{256}},
                     .teams = true, .based_on = "tuned");

}  // namespace
}  // namespace study
