// The gates that a command asks for. Each takes runs or traces, and says how it decided.
#pragma once

#include "bench/analysis/gates/gate.hpp"
#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/base/error.hpp"
#include "bench/base/progress.hpp"
#include "bench/cli/options/command.hpp"

namespace study {

inline ExitCode announce(const Gate& gate) {
  notice(gate.message);
  return gate.passed ? ExitCode::done : ExitCode::gate;
}

template <class Judged>
ExitCode judge_overhead(const Gates& gates, const std::vector<Judged>& judged) {
  if (!gates.max_overhead_percent || judged.empty()) return ExitCode::done;
  return announce(overhead_gate(judged, *gates.max_overhead_percent, gates.waived));
}

inline ExitCode judge_overhead(const Gates& gates, const Results& results) {
  return judge_overhead(gates, std::vector{&results});
}

inline ExitCode judge_overhead(const Gates& gates, const TraceAnalysis& trace) {
  return judge_overhead(gates, TraceAnalyses{trace});
}

}  // namespace study
