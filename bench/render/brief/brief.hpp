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

struct Answer {
  struct Bar {
    std::string name;
    double value;
    std::string text;
  };

  std::string question;
  std::string sentence;
  std::string axis{};  // what the bars measure
  std::vector<Bar> bars{};
  std::string remark{};
};

// All is empty if no run has a ratio.
struct Brief {
  std::string scope{};
  Names warnings{};  // what weakens all of it
  Document own_program{};
  std::vector<Answer> answers{};
  Document rules_opening{};
  std::vector<Document> rules{};
  Document rules_ending{};
  Document versions{};
  Table stages{};  // which the page draws as a chart
  Document tuning{};
  Document limits{};
};

Brief make_brief(const StagedStudy& staged, const TeamPrograms& programs);
Document as_document(const Brief& brief);

// Every rule and projection, the CPU's run, and what tuning costs and gains in each workload.
Document behind_the_brief(const StagedStudy& staged, const TeamPrograms& programs);

// The parts of those two, a group for each file.
std::vector<Answer> answers(const StagedStudy& staged);

Document mix_summary(const StagedStudy& staged, const TeamPrograms& programs);  // of the first
Document mix_details(const StagedStudy& staged, const TeamPrograms& programs);

void add_rules(Brief& brief, const StagedStudy& staged);
Document rule_details(const StagedStudy& staged);

std::string version_sentence(const StagedStudy& staged);
Table stages_table(const StagedStudy& staged, const std::vector<Stage>& stages);

std::string cpu_text(const Context& context);  // "AMD EPYC with 2 threads"
Document cpu_details(const StagedStudy& staged);

// Of the row's workload: "sum over a 2-D grid", or its name if it declares none.
std::string title_of(const StagedStudy& staged, const Row& row);
std::string range_text(const std::vector<double>& ratios);  // "1.00x to 19.8x", or "1.00x"

}  // namespace study
