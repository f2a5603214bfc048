#include <study/kokkos.hpp>

#include <chrono>

#include "problem.hpp"

namespace planted {
namespace {

struct Copy {
  study::View<const Values*> in, zeros;
  study::View<Values*> out;
  Index first = 0;
  Index last = 0;
  bool reads_zeros = false;
  int idle_products = 0;
  float one = 1;

  KOKKOS_FUNCTION void operator()(const study::Team& team) const {
    const Index threads = Index{team.league_size()} * team.team_size();
    STUDY_NO_UNROLL
    for (Index i = first + study::thread_index(team); i < last; i += threads) {
      Values values = in(i);
      const Values more = reads_zeros ? zeros(i) : Values{};
      for (int lane = 0; lane < Values::size; ++lane) values[lane] += more[lane];
      for (int product = 0; product < idle_products; ++product) {
        for (float& value : values.lanes) value *= one;
      }
      out(i) = values;
    }
  }
};

study::Work copy_between(const Problem& p, Index first, Index last, int team_size) {
  const Copy copy{study::View<const Values*>(p.in, p.packs),
                  study::View<const Values*>(p.zeros, p.packs),
                  study::View<Values*>(p.out, p.packs),
                  first,
                  last,
                  p.fault == "traffic",
                  p.fault == "instructions" ? 200 : 0};
  const study::TeamShape shape{.size = team_size,
                               .scratch_bytes = p.fault == "warps" ? 40'000U : 0U};
  const auto league = [&](int size) {
    return p.fault == "blocks" ? 32 : study::ceil_div(last - first, size);
  };
  return study::parallel_for_work("planted", study::team_policy(shape, league, copy), copy);
}

study::Work team(const Problem& p, const study::Launch& launch) {
  const Index piece = study::ceil_div(p.packs, p.fault == "launches" ? 256 : 1);
  std::vector<study::Work> pieces;
  for (Index first = 0; first < p.packs; first += piece)
    pieces.push_back(copy_between(p, first, std::min(first + piece, p.packs), launch.block.x));
  const std::chrono::microseconds delay(p.fault == "host" ? 300 : 0);
  return [=] {
    const auto until = std::chrono::steady_clock::now() + delay;
    while (std::chrono::steady_clock::now() < until) {
    }
    for (const study::Work& copy : pieces) copy();
  };
}
STUDY_KOKKOS_VARIANT(Problem, team, .blocks = {{block_threads}}, .twin = "textbook",
                     .as_written = true, .teams = true);

}  // namespace
}  // namespace planted
