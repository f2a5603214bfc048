#pragma once

#include "bench/base/format.hpp"
#include "bench/render/document.hpp"
#include "bench/results/results.hpp"

namespace study {

// One case's steps, evidence and fixes.
Document explanation_document(const Rows& rows, const Context& context);

std::string render_explanations(const Results& results, Format format);

}  // namespace study
