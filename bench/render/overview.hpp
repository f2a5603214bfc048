// A report as text: its brief, and the tables of its detail, which the page uses too.
#pragma once

#include "bench/base/format.hpp"
#include "bench/render/brief/brief.hpp"

namespace study {

// The cases that have a ratio, in their order. Of more than `most`, those with the largest.
std::vector<Case> headline_cases(const Study& study, std::size_t most);

// For a run with no ratio, such as one on the CPU.
Table fastest_table(const Study& study, const Run& run);
Table fixes_table(const Study& study, const Run& run);
Document portability_document(const Study& study);
Document fleet_document(const Study& study);

// The detail follows if it is asked for, or is short, or if no run has a ratio for a brief.
std::string render_overview(const Study& study, const TeamPrograms& programs, Format format,
                            bool with_detail);

// The same report as records, for --format csv and json.
Table verdict_records(const Study& study, Format format);
// Every row of every file, with its main kernel's launch and its counters.
Table row_records(const Study& study, Format format);

}  // namespace study
