// The charts that span a study's workloads.
#pragma once

#include "bench/render/charts/svg.hpp"
#include "bench/render/page/html.hpp"

namespace study {

constexpr std::size_t most_runs_shown = 7;

// The three ratios of each case and run, side by side.
Figure ratio_figure(const Study& study, const std::vector<Case>& cases);

Figure roofline_figure(const Study& study, const Run& run);

// For a chart of these cases of a run: its label, and a line for each kind of caveat among them.
Caption caption_of(const Study& study, const Run& run, const std::vector<Case>& cases);

}  // namespace study
