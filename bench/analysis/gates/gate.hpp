// Pass or fail, for CI. All gates follow one rule: a gate passes only if it judged something,
// nothing is over its limit, and every doubt was waived.
#pragma once

#include <string>
#include <vector>

#include "bench/analysis/gates/comparison.hpp"

namespace study {

struct TraceAnalysis;
struct TraceComparison;

constexpr double largest_gate_percent = 1e6;

struct Gate {
  bool passed;
  std::string message;  // its last line says how much was judged
};

using Waivers = std::vector<Doubt>;

// Judges each case's `best` ratio.
Gate overhead_gate(const std::vector<const Results*>& runs, double limit_percent,
                   const Waivers& waived = {});

// Judges each row's change from the old run to the new.
Gate slowdown_gate(const RunComparison& comparison, double limit_percent,
                   const Waivers& waived = {});

// Judges the time loop, each of its large kernels, and the whole run.
Gate slowdown_gate(const TraceComparison& comparison, double limit_percent, const Waivers& waived);

// Judges each trace's verdict.
Gate overhead_gate(const std::vector<TraceAnalysis>& traces, double limit_percent,
                   const Waivers& waived);

}  // namespace study
