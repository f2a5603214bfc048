// The tables of a trace, as people read them. Each shows its `most` largest rows.
#pragma once

#include "bench/base/document.hpp"
#include "bench/results/trace/trace_file.hpp"

namespace study {

std::string processes_text(const Program& program);  // "4 ranks"

Table time_table(const Program& program, const Program& judged);
Table phase_table(const Trace& trace);  // of two versions
Table region_table(const Program& program, std::size_t most);
Table gap_table(const TraceVerdict& verdict);
Table kernel_table(const Program& program, std::size_t most, std::size_t longest_name);
Table operation_table(const Program& program, std::size_t most);
Table mpi_table(const Program& program, std::size_t most);  // by call and region
Table pair_table(const std::vector<KernelPair>& pairs, std::size_t most, std::size_t longest_name);

// The least, the median and the most of each time over the processes, and who has the most.
Table spread_table(const Program& program, std::size_t most_kernels);
Table process_table(const Program& program, std::size_t most);

}  // namespace study
