// Getting results files and traces ready for the commands that show them.
#pragma once

#include <string>
#include <vector>

#include "bench/results/suite/joining.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

// What --pairs and --save-pairs name.
struct PairsPaths {
  std::string given{};
  std::string saved{};
};

struct FileChoice {
  Names paths{};
  Names kernels{};  // none means all
  PairsPaths pairs{};
};

using ResultsFiles = std::vector<ResultsFile>;
using TraceFiles = std::vector<TraceFile>;

struct SavedFiles {
  ResultsFiles results{};
  TraceFiles traces{};
};

// The files, narrowed to the kernels and with the pairs applied. An action that takes one kind of
// file at a time gives its name, and is refused if there are both results files and traces.
SavedFiles load(const FileChoice& choice, const std::string& one_kind_for);

// Throws BadInput, which names the pairs' file, for a kernel that the trace does not have.
void use_pairs(Trace& trace, const std::vector<GivenPair>& pairs, const std::string& path);

}  // namespace study
