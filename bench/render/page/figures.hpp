// The page's charts. `platform` names the GPU, the Kokkos version and any caveat under each title.
#pragma once

#include "bench/render/charts/svg.hpp"
#include "bench/render/page/html.hpp"

namespace study {

constexpr std::size_t most_runs_shown = 7;

// A line for each stage and run, with a dot for each case's ratio.
void add_versions_figure(Html& html, const StagedStudy& staged);

// The three ratios of each case and run, side by side.
Figure ratio_figure(const Study& study, const std::vector<Case>& cases);

Figure roofline_figure(const Study& study, const Run& run);

// For a chart of these cases of a run: its label, and a line for each kind of caveat among them.
Caption caption_of(const Study& study, const Run& run, const std::vector<Case>& cases);

std::vector<Rows> by_variant(const Rows& rows);  // those that a chart shows

// For one case: bandwidth and time against the block's threads.
Figures block_figures(const Rows& rows, const Context& context, const Caption& platform);

// For one case: a map for each variant that was swept over 2-D tiles.
Figures tile_figures(const Rows& rows, const Caption& platform);

constexpr std::size_t most_sweeps = 8;  // along one axis

// An axis is the name of a workload's parameter, or this one.
inline const std::string size_axis;

// The rows of cases that differ only along the axis: in three or more sizes, or two or more values.
std::vector<Rows> sweeps_along(const std::string& axis, const Rows& rows);
Figures sweep_figures(const std::string& axis, const Rows& sweep, const Context& context,
                      const Caption& platform);

// Each row's time, for rows that lie along no axis.
Figure time_figure(const Rows& rows, const std::string& title, const Caption& platform);

}  // namespace study
