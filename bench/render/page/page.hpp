// A study as one self-contained HTML page, with no script.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "bench/analysis/suite/notes.hpp"
#include "bench/render/brief/brief.hpp"

namespace study {

struct Page {
  std::string html{};
  std::vector<std::pair<std::string, std::string>> charts{};  // each a file name and its SVG
};

// The study may be empty if there are traces.
Page make_page(const Study& study, const ExperimentViews& experiments = {},
               const TeamPrograms& programs = {});

}  // namespace study
