#include "bench/analysis/rules/rules.hpp"

namespace study {

Found few_blocks(const Subject& subject) {
  // Fewer threads than these cannot hide the latency of memory.
  constexpr double least_share = 1.0 / 8;
  const Gpu& gpu = subject.gpu;
  if (subject.launch().grid.threads() < gpu.multiprocessors)
    return Finding{.symptom = Symptom::few_blocks,
                   .figures = {{"multiprocessors", gpu.multiprocessors}},
                   .is_slight = subject.is_near_a_limit()};
  const double share = subject.launch().threads() / gpu.threads();
  if (!(share < least_share) || subject.is_near_a_limit()) return {};
  return Finding{Symptom::few_blocks, {{"thread_share", share}}, {Mend::more_threads}};
}

}  // namespace study
