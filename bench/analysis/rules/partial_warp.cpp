#include "bench/analysis/rules/rules.hpp"

namespace study {

Found partial_warp(const Subject& subject) {
  constexpr double costly_idle_share = 0.25;
  const Index threads = subject.launch().block.threads();
  const auto lanes = static_cast<double>(round_up(threads, warp_threads));
  const double idle = lanes - static_cast<double>(threads);
  if (idle == 0) return {};
  return Finding{.symptom = Symptom::partial_warp,
                 .figures = {{"lanes", lanes}, {"idle_lanes", idle}},
                 .is_slight = subject.is_near_a_limit() || idle < costly_idle_share * lanes};
}

}  // namespace study
