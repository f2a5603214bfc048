// The records of runs and reports, for --format csv and json.
#pragma once

#include "bench/analysis/brief/mix.hpp"
#include "bench/base/document.hpp"
#include "bench/base/format.hpp"

namespace study {

Table verdict_records(const Study& study, Format format);
// Every row of every file, with its main kernel's launch and its counters.
Table row_records(const Study& study, Format format);
Table projection_records(const Study& study, const Mix& mix);

}  // namespace study
