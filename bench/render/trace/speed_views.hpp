// How fast a trace's kernels run, and what differs within a pair. Programs are narrowed to their
// loops.
#pragma once

#include "bench/base/document.hpp"
#include "bench/results/trace/trace_file.hpp"

namespace study {

Table speed_table(const Program& program, const std::string& heading, std::size_t most,
                  std::size_t longest_name);
Lines speed_legend(const Program& program);

Lines gap_lines(const std::vector<KernelPair>& pairs, std::size_t most);

}  // namespace study
