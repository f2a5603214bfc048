// The parts of the page. All but the brief are folded under a heading that the caller writes.
#pragma once

#include "bench/render/brief/brief.hpp"
#include "bench/render/page/html.hpp"

namespace study {

void add_brief(Html& html, const Brief& brief, const StagedStudy& staged);
// `cases` are those of one workload.
void add_workload(Html& html, const Study& study, const std::vector<Case>& cases);
void add_experiments(Html& html, const Study& study, const ExperimentViews& views);
void add_method(Html& html, const Study& study);
void add_trace(Html& html, const TraceAnalysis& analysis);

}  // namespace study
