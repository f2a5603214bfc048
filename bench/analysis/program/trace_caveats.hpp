// What is doubtful about a trace, or missing from it.
#pragma once

#include "bench/results/doubt.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

// No gate passes with one of these.
Caveats trace_caveats(const Trace& trace);

// Sentences on what the trace could not name or see, where its times still hold.
Names trace_notes(const Trace& trace);

// "the program", or "the Kokkos version" where there are two.
std::string subject_of(const Program& program, const Trace& trace);

}  // namespace study
