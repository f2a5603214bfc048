// Adding up the processes of a program.
#pragma once

#include <vector>

#include "bench/results/trace/trace.hpp"

namespace study {

void add_to(Operation& sum, const Operation& more);

// Entries of one name and place as one.
TracedWork without_duplicates(const TracedWork& work);

// Sets the program's work, overlap, loop and phases from its processes.
void sum_processes(Program& program);
void sum_phases(Program& program);

// Of many processes, each keeps only its activity and the times of its loop's kernels, so that a
// large job's trace stays readable. They cannot be summed again afterwards.
void condense(Program& program);

// The program as if it had run only that phase, so that its time is the phase's. A program with no
// phases stays whole.
Program narrowed_to(PhaseKind kind, const Program& program);

// A kernel's entries for all regions as one. Only a kernel with a single region keeps it.
std::vector<Kernel> kernels_by_name(const TracedWork& work);

}  // namespace study
