#pragma once

#include "bench/trace/part.hpp"

namespace study {

// Whether the path is that of the region, or of one inside it.
bool lies_in(const std::string& path, const std::string& region);

// Those that ran the user's kernels, the busiest first. If none did, one that did anything.
std::vector<int> gpus_of(const ProcessPart& part);

// What the process did at those positions and between them, where stretches part. Its kernels must
// have their names. The regions come only with the whole of the run. Without a `gpu` it is the work
// of all, with the activity of the busiest.
TracedWork work_between(const ProcessPart& part, Position from, Position to,
                        std::optional<int> gpu = {});
TracedWork whole_work(const ProcessPart& part, std::optional<int> gpu = {});

}  // namespace study
