// The views of runs as text. Each is a pure function of the results.
#pragma once

#include <string>

#include "bench/analysis/gates/comparison.hpp"
#include "bench/analysis/suite/notes.hpp"
#include "bench/base/format.hpp"
#include "bench/results/suite/joining.hpp"

namespace study {

std::string render_json(const Results& results);    // the results file
std::string render_gbench(const Results& results);  // the samples, as Google Benchmark's JSON
std::string render_csv(const Results& results);
std::string render(const Results& results, Format format, const ExperimentViews& experiments = {});

std::string render_comparison(const RunComparison& comparison, const ResultsFile& before,
                              const ResultsFile& after, Format format);

std::string outcome_of_change(const Ratio& change);  // slower, faster, noise or inconclusive
// The end of a path, with as few folders as tell it from the other, since they may name the user.
std::string name_apart_from(const std::string& file, const std::string& other);

std::string render_explanations(const Results& results, Format format);
Document explanation_document(const MeasuredCase& measured);  // its steps, evidence and fixes

}  // namespace study
