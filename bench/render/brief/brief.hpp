// The opening of a report, in parts that the page and the text formats each lay out.
#pragma once

#include <vector>

#include "bench/analysis/brief/mix.hpp"
#include "bench/analysis/brief/stages.hpp"
#include "bench/base/document.hpp"

namespace study {

// What a team gave a report of its own programs. The mixes point into the traces.
struct TeamPrograms {
  const TraceAnalyses* traces = nullptr;
  std::vector<Mix> mixes{};  // the brief projects the first
};

// All is empty if no run has a ratio.
struct Brief {
  std::string scope{};
  Names warnings{};  // what weakens all of it
  Names answer{};
  Table stages{};  // which the page draws as a chart
  Document mix{};
  Document rules_opening{};
  std::vector<Document> rules{};
  Document rules_ending{};
  Document tuning{};
  Document limits{};
};

Brief make_brief(const StagedStudy& staged, const TeamPrograms& programs);
Document as_document(const Brief& brief);

// Every rule and projection, and each workload's cost of tuning.
Document behind_the_brief(const StagedStudy& staged, const TeamPrograms& programs);

// The parts of those two. The brief has the first mix and the largest rules.
Document mix_summary(const StagedStudy& staged, const TeamPrograms& programs);
Document mix_details(const StagedStudy& staged, const TeamPrograms& programs);
void add_rules(Brief& brief, const StagedStudy& staged);
Document rule_details(const StagedStudy& staged);

std::string stage_title(Stage stage);                       // "as written"
std::string range_text(const std::vector<double>& ratios);  // "1.00x to 19.8x", or "1.00x"

}  // namespace study
