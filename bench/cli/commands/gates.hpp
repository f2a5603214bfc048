// The gates that a command asks for. Each takes runs or traces, and says how it decided.
#pragma once

#include "bench/analysis/gates/gate.hpp"
#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/base/error.hpp"
#include "bench/base/progress.hpp"
#include "bench/cli/options/command.hpp"

namespace study {

inline ExitCode announce(const GateList& gates) {
  ExitCode code = ExitCode::done;
  for (const Gate& gate : gates) {
    if (!gate.has_a_limit) continue;
    notice(gate.message);
    if (!gate.passed) code = ExitCode::gate;
  }
  return code;
}

// With `always`, there is one even without a limit, to list its items.
template <class Judged>
GateList overhead_gates(const Gates& gates, const std::vector<Judged>& judged,
                        bool always = false) {
  if (judged.empty() || (!gates.max_overhead_percent && !always)) return {};
  return {overhead_gate(judged, gates.max_overhead_percent, gates.waived)};
}

inline ExitCode judge_overhead(const Gates& gates, const Results& results) {
  return announce(overhead_gates(gates, std::vector{&results}));
}

inline ExitCode judge_overhead(const Gates& gates, const TraceAnalysis& trace) {
  return announce(overhead_gates(gates, TraceAnalyses{trace}));
}

}  // namespace study
