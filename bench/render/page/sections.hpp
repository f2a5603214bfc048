// The parts of the page that are folded under a heading that the caller writes.
#pragma once

#include "bench/render/page/html.hpp"

namespace study {

// `cases` are those of one workload.
void add_workload(Html& html, const Study& study, const std::vector<Case>& cases);
void add_experiment(Html& html, const Results& results, const ExperimentViews& views);
void add_method(Html& html, const Study& study);
// Empty without counters.
Figure roofline_figure(const TraceAnalysis& analysis);
void add_trace(Html& html, const TraceAnalysis& analysis);

}  // namespace study
