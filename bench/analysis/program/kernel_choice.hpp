// What --kernel leaves of a trace.
#pragma once

#include "bench/results/trace/trace_file.hpp"

namespace study {

// A pattern is any part of a name, whatever its letter case, and may hold * and ?.
bool matches_kernel(const std::string& pattern, const std::string& name);
bool has_kernel(const Trace& trace, const std::string& pattern);

// Leaves the kernels that match a pattern, their partners, and the operations that follow them.
void keep_kernels(const Names& patterns, std::vector<Program>& programs,
                  std::vector<KernelPair>& pairs);

}  // namespace study
