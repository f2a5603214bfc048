#pragma once

#include "bench/analysis/measured_case.hpp"
#include "bench/render/notes.hpp"

namespace study {

// One case: each native variant beside its Kokkos twins, block by block, then vendor and host.
Table sweep_table(const Rows& rows, const Context& context, const Notes& notes);

// Its three ratios and best native against the vendor, and then the evidence for its own caveats.
Document verdict_document(const MeasuredCase& measured);
Lines caveat_lines(const MeasuredCase& measured);

// The median time, or the word for why there is none.
std::string time_cell(const Row& row);

}  // namespace study
