// The charts of a workload's rows. `platform` names the GPU, the Kokkos version and any caveat
// under each title.
#pragma once

#include "bench/render/charts/svg.hpp"
#include "bench/render/page/html.hpp"

namespace study {

// For one case: bandwidth and time against the block's threads.
Figures block_figures(const Rows& rows, const Context& context, const Caption& platform);

// For one case: a map for each variant that was swept over 2-D tiles.
Figures tile_figures(const Rows& rows, const Caption& platform);

// The cases that differ only in size, wherever there are three or more.
std::vector<Rows> size_sweeps(const Rows& rows);
Figures size_figures(const Rows& sweep, const Context& context, const Caption& platform);

// Each row's time, for rows that lie along no axis.
Figure time_figure(const Rows& rows, const std::string& title, const Caption& platform);

}  // namespace study
