// How the measuring child tells its parent of the results. Both are one program, so rows travel
// as their bytes: writing and parsing JSON would take a tenth as long as measuring a small case.
#pragma once

#include <cstddef>
#include <string>

#include "bench/results/suite/results.hpp"

namespace study {

std::string message_of_all(const Results& results);
std::string message_of_rows(const Results& results, std::size_t first, std::size_t end);

void take_message(Results& results, const std::string& message);

}  // namespace study
