// How a workload's ratios vary over the sizes of a survey or a sweep.
#pragma once

#include "bench/analysis/suite/study.hpp"
#include "bench/base/document.hpp"

namespace study {

// The median and the worst of each ratio, for the workloads that have one at three sizes or more.
Document size_summary_document(const std::vector<MeasuredCase>& cases);
Document size_summary_document(const Run& run);

}  // namespace study
