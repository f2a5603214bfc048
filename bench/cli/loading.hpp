// Getting results files and traces ready for the commands that show them.
#pragma once

#include <vector>

#include "bench/cli/command_line.hpp"
#include "bench/results/suite/joining.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

struct SavedFiles {
  std::vector<ResultsFile> results{};
  std::vector<TraceFile> traces{};
};

// The command's files, after its --kernel and --pairs.
SavedFiles load_operands(const Command& command);

// Throws BadInput if there are both results files and traces.
void require_one_kind(const SavedFiles& files, const std::string& action);

// Throws BadInput, which names the pairs' file, for a kernel that the trace does not have.
void use_pairs(Trace& trace, const std::vector<GivenPair>& pairs, const std::string& path);

// For a file that holds no summaries, policy lines or sources: takes them from this program.
void describe_from_this_build(Results& results);

}  // namespace study
