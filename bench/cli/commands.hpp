// What main() dispatches to. Those that return an int return the exit code.
#pragma once

#include <string>

#include "bench/cli/command_line.hpp"
#include "bench/plan/memory_needs.hpp"

namespace study {

// Plans, measures, saves and prints a run or an experiment.
int run(const Command& command);

// Runs one program or two versions of one, and saves and prints their trace.
int trace(const Command& command);

// These work from saved results files and traces, and so need no GPU.
int explain_file(const Command& command);
int report_files(const Command& command);
int compare_files(const Command& command);
int merge_files(const Command& command);

// `study new`. Replaces no file. Returns the commands that build and run the project.
std::string write_new_project(const Command& command);

// What the program prints without measuring.
std::string list_workloads(const FlagValues& values);
std::string list_experiments(Format format);
std::string describe_plan(const Plan& plan, MemoryAmounts available, Format format);

}  // namespace study
