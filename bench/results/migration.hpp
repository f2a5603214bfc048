// Every allowance for a file that lacks what today's are written with. The reader applies them, so
// no other code needs to know a file's age.
#pragma once

#include "bench/results/json_field.hpp"
#include "bench/results/suite/results.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

void migrate(const JsonField& json, Row& row);
void migrate(const JsonField& file, Results& results);
void migrate(Trace& trace);

}  // namespace study
