// Each of these is a pure function of the results.
#pragma once

#include <string>

#include "bench/base/format.hpp"
#include "bench/results/results.hpp"

namespace study {

std::string render_json(const Results& results);    // the results file
std::string render_gbench(const Results& results);  // the samples, as Google Benchmark's JSON
std::string render_csv(const Results& results);
std::string render(const Results& results, Format format);

}  // namespace study
