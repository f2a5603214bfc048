// What changed between two traces of one program, and the gates on traces.
#pragma once

#include <vector>

#include "bench/analysis/gates/between_runs.hpp"
#include "bench/analysis/gates/gate.hpp"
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
  bool shares_kernels = false;
  std::string different_work{};  // the evidence for that doubt
  Names warnings{};
};

// Of a trace with two versions it takes the Kokkos one, unless the other trace has only a native
// one.
TraceComparison compare_traces(const TraceAnalysis& before, const TraceAnalysis& after);
std::size_t compared_program(const Trace& trace, const Trace& other);

// Judges the time loop, each of its large kernels, and the whole run.
Gate slowdown_gate(const TraceComparison& comparison, double limit_percent, const Waivers& waived);

// Judges each trace's verdict.
Gate overhead_gate(const TraceAnalyses& traces, double limit_percent, const Waivers& waived);

}  // namespace study
