#pragma once

#include "bench/analysis/suite/measured_case.hpp"
#include "bench/analysis/suite/notes.hpp"

namespace study {

// One case: each native variant beside its Kokkos twins, block by block, then vendor and host.
Table sweep_table(const MeasuredCase& measured, const Notes& notes);

// Its three ratios and best native against the vendor, and then the evidence for its own caveats.
Document verdict_document(const MeasuredCase& measured);
Lines caveat_lines(const MeasuredCase& measured);

// Every like-for-like pair.
Table twin_table(const MeasuredCase& measured);

}  // namespace study
