// A whole program's slowdown, from its mix and a run's ratios. See docs/method.md.
#pragma once

#include <map>
#include <optional>

#include "bench/analysis/brief/mix.hpp"
#include "bench/analysis/brief/stages.hpp"

namespace study {

// Kokkos's time over CUDA's. The range is of what the model leaves open, and is no confidence
// interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  // Beyond this, a single figure would claim more than the model knows.
  bool is_wide() const { return high > 1.3 * low; }
};

// None if no case of the run stands for the part.
std::optional<Estimate> estimate_part(const MixPart& part, const StagedRun& run, Stage stage);

struct Projection {
  Estimate whole{};
  double uncovered = 0;  // the share that no case stands for, which counts as unchanged
};

// None if nothing is covered, or if the stage has no meaning for the mix.
std::optional<Projection> project(const Mix& mix, const StagedRun& run, Stage stage);

// The parts that have a range, by how much each widens the whole's.
std::vector<const MixPart*> deciding_parts(const Mix& mix, const StagedRun& run, Stage stage);

// The ranks of the rules that would save the mix a hundredth of its time in some run, the most
// first.
std::vector<std::size_t> rules_that_matter(const Mix& mix, const StagedStudy& staged);

// What a trace of both versions of the mix's program measured, on the run's GPU and Kokkos. The
// mix's own trace comes before the others, which may be null.
std::optional<double> measured_slowdown(const Mix& mix, const StagedRun& run,
                                        const TraceAnalyses* others);

}  // namespace study
