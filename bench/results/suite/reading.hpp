// From the JSON of a results file to its parts. Derived fields, such as rates and verdicts, are
// not read: they are computed again from the samples.
#pragma once

#include "bench/results/json_field.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

Row read_row(const JsonField& json);
Results read_results_around(std::vector<Row> rows, const JsonField& file);

}  // namespace study
