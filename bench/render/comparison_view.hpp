#pragma once

#include "bench/analysis/comparison.hpp"
#include "bench/base/format.hpp"
#include "bench/results/joining.hpp"

namespace study {

std::string render_comparison(const RunComparison& comparison, const ResultsFile& before,
                              const ResultsFile& after, Format format);

}  // namespace study
