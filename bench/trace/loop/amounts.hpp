#pragma once

#include "bench/trace/part.hpp"

namespace study {

// Whether the path is that of the region, or of one inside it.
bool lies_in(const std::string& path, const std::string& region);

// What the process did at those positions and between them, where stretches part. Its kernels must
// have their names. The regions come only with the whole of the run.
TracedWork work_between(const ProcessPart& part, Position from, Position to);
TracedWork whole_work(const ProcessPart& part);

}  // namespace study
