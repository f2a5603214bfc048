// What the user asked for, parsed and checked. A path has its ~ expanded; an empty one was not
// given.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "bench/analysis/gates/gate.hpp"
#include "bench/base/format.hpp"
#include "bench/cli/files/loading.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/plan/options.hpp"

namespace study {

struct Gates {
  std::optional<double> max_overhead_percent{};
  std::optional<double> fail_above_percent{};
  Waivers waived{};
};

// What every command has that shows results.
struct ResultsCommand {
  Format format = Format::table;
  bool as_junit = false;  // the gates' items, in the place of `format`
  Gates gates{};
  Names inputs{};  // every file that the command reads, which no output may be
};

struct RunCommand : ResultsCommand {
  Selection selection{};
  Settings settings{};
  std::string rerun{};  // the command that is stored with the results; it holds no folder
  Names plan_words{};   // the arguments with which another process makes the same plan
};

struct ExperimentCommand : RunCommand {
  const Experiment* experiment = nullptr;  // without one, they are listed
};

struct ListCommand {
  std::vector<Impl> impls{};
  std::vector<const RegisteredWorkload*> kernels{};
  std::optional<Backend> backend{};  // only ./study uses it, to choose a build
  Format format = Format::table;
};

struct TraceCommand : ResultsCommand {
  Names program{};  // or else the shell commands of two versions
  std::string native{};
  std::string kokkos{};
  int rounds = 0;
  Index steps = 0;  // none ends the program early
  bool counters = false;
  TraceContext context{.seed = 1};  // as far as flags set it
  std::string out{};
  std::string timeline{};
  PairsPaths pairs{};
};

struct SavedFilesCommand : ResultsCommand {
  FileChoice files{};
};

struct ExplainCommand : SavedFilesCommand {};

struct CompareCommand : SavedFilesCommand {};

struct MergeCommand : SavedFilesCommand {
  std::string out{};
};

struct ReportCommand : SavedFilesCommand {
  bool as_page = false;  // in the place of `format`
  std::string out{};
  std::string svg_folder{};
  std::string mix{};
  bool detail = false;
  bool rows = false;
  std::optional<BriefRecords> records{};
};

struct NewCommand {
  std::string workload{};
  std::string folder{};
};

// The help, or the version.
struct HelpCommand {
  std::string text{};
};

using Command =
    std::variant<RunCommand, ListCommand, ExperimentCommand, ExplainCommand, ReportCommand,
                 CompareCommand, MergeCommand, TraceCommand, NewCommand, HelpCommand>;

}  // namespace study
