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

// A time or a ratio that a gate judged, or one kind of doubt that it had.
struct GateItem {
  enum class Outcome : std::uint8_t { holds, exceeds, in_doubt, waived };

  std::string name;
  Outcome outcome;
  Names evidence;
};

struct Gate {
  bool passed;
  std::string message;  // its last line says how much was judged
  std::string name{};
  bool has_a_limit = true;
  std::vector<GateItem> items{};
};

using GateList = std::vector<Gate>;
// In percent. Without one a gate only lists its items, and minds no doubt but a failure.
using GateLimit = std::optional<double>;
using Waivers = std::vector<Doubt>;

// Judges each case's `best` ratio.
Gate overhead_gate(const std::vector<const Results*>& runs, GateLimit limit,
                   const Waivers& waived = {});

// Judges each row's change from the old run to the new.
Gate slowdown_gate(const RunComparison& comparison, GateLimit limit, const Waivers& waived = {});

// Judges the time loop, each of its large kernels, and the whole run.
Gate slowdown_gate(const TraceComparison& comparison, GateLimit limit, const Waivers& waived);

// Judges each trace's verdict.
Gate overhead_gate(const std::vector<TraceAnalysis>& traces, GateLimit limit,
                   const Waivers& waived);

}  // namespace study
