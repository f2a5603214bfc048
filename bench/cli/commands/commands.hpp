// Each command is carried out in the file of its name.
#pragma once

#include "bench/base/error.hpp"
#include "bench/cli/files/printing.hpp"
#include "bench/cli/options/command.hpp"
#include "bench/measure/job.hpp"

namespace study {

ExitCode execute(const RunCommand& command);
ExitCode execute(const ExperimentCommand& command);
ExitCode execute(const ListCommand& command);
ExitCode execute(const TraceCommand& command);
ExitCode execute(const ExplainCommand& command);
ExitCode execute(const ReportCommand& command);
ExitCode execute(const CompareCommand& command);
ExitCode execute(const MergeCommand& command);
ExitCode execute(const NewCommand& command);

inline ExitCode execute(const HelpCommand& command) {
  print(command.text);
  return ExitCode::done;
}

// Plans, measures, saves and prints a run or an experiment.
ExitCode run_job(const RunCommand& command, Job job);

}  // namespace study
