#pragma once

#include "bench/analysis/suite/study.hpp"
#include "bench/base/document.hpp"

namespace study {

// The median and the worst of each ratio, or nothing if no workload ran at several sizes.
Document size_summary_document(const std::vector<MeasuredCase>& cases);
Document size_summary_document(const Run& run);

}  // namespace study
