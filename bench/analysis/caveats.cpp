#include "bench/analysis/caveats.hpp"

#include <algorithm>

#include "bench/analysis/steadiness.hpp"
#include "bench/support/text.hpp"

namespace study {

Names caveats_of(const Results& results) {
  const auto count = [&](const auto& test) {
    return std::count_if(results.rows.begin(), results.rows.end(), test);
  };
  Names caveats;
  if (!results.complete) caveats.emplace_back("INCOMPLETE: the run ended early.");
  if (!results.context.tools.empty())
    caveats.push_back(
        concat("TOOL LOADED: the times include the cost of ", listed(results.context.tools), "."));
  if (const Names signs = signs_of_an_unsteady_gpu(results); !signs.empty())
    caveats.push_back(concat("UNSTEADY GPU: ", join(signs, ", and "),
                             ". It may be throttled or shared, which changes the ratios too; "
                             "check it with nvidia-smi -q, and run again."));
  if (const auto failed = count([](const Row& row) { return row.status == Status::failed; });
      failed > 0)
    caveats.push_back(concat("FAILED: ", counted(failed, "row"), ", left out of every ratio."));
  // An experiment times such rows on purpose.
  if (results.experiment.empty() &&
      count([](const Row& row) { return row.debug_build && row.timed(); }) > 0)
    caveats.emplace_back("DEBUG BUILD: some rows were compiled without optimisation.");
  return caveats;
}

}  // namespace study
