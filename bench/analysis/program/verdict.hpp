// Kokkos against native, for the two versions of a trace.
#pragma once

#include "bench/results/trace/trace_file.hpp"

namespace study {

// A solver's iterations differ a little with the order of its sums.
constexpr double same_launches_within = 1.1;

// Whether two loops ran the same steps, but for a warm-up that only one of them has.
bool have_the_same_steps(const Loop& one, const Loop& other);

// What gives the second loop the steps of the first, if they are the same ones. Otherwise 1.
double steps_factor(const Program& first, const Program& second);

// Why the two did not do the same work, if the trace shows that. The pairs have the loops' times.
Caveats doubts_of_the_work(const Trace& trace, const std::vector<KernelPair>& pairs);

// Launches alone cannot tell a long set-up before a short time loop from a time loop before its
// output. That is in doubt if the other reading would give another verdict.
Caveats doubts_of_the_loop(const Trace& trace, const TraceVerdict& verdict);

std::optional<TraceVerdict> verdict_of(const Trace& trace);

}  // namespace study
