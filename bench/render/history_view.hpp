// What `study compare` prints for more than two files.
#pragma once

#include "bench/analysis/gates/run_history.hpp"
#include "bench/base/format.hpp"

namespace study {

std::string render_history(const RunHistory& history, Format format);

}  // namespace study
