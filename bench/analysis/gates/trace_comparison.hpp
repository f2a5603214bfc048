// What changed between two traces of one program.
#pragma once

#include <vector>

#include "bench/analysis/gates/between_runs.hpp"
#include "bench/analysis/program/trace_analysis.hpp"

namespace study {

struct TimeChange {
  std::string name;
  bool is_kernel;
  double before_us;
  double after_us;
  std::optional<Shift> shift{};  // none if only one trace has it
  bool is_judged = true;         // by the gate, which leaves out small kernels
  std::string launch_change{};   // "block 16x2 -> 64x4"
};

// It points into the two analyses, which must outlive it.
struct TraceComparison {
  const TraceAnalysis* before;
  const TraceAnalysis* after;
  std::vector<TimeChange> changes{};  // the whole program's, and then the largest first
  Caveats doubts{};  // of the comparison and of either trace, for the screen and the gate alike
  Names warnings{};  // those as sentences
  bool is_of_whole_runs = false;  // since only one of the traces has phases
};

// Of a trace with two versions it takes the Kokkos one, unless the other trace has only a native
// one.
TraceComparison compare_traces(const TraceAnalysis& before, const TraceAnalysis& after);
std::size_t compared_program(const Trace& trace, const Trace& other);

}  // namespace study
