// From the JSON of a results file to its parts. Derived fields, such as rates and verdicts, are
// not read: they are computed again from the samples.
#pragma once

#include "bench/results/json_field.hpp"
#include "bench/results/results.hpp"

namespace study {

Context read_context(const JsonField& context);
Row read_row(const JsonField& row);
Source read_source(const JsonField& source);
Names read_texts(const JsonField& list);

}  // namespace study
