// What explain, report, compare and merge do when their files are traces.
#pragma once

#include <string>
#include <vector>

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/cli/command_line.hpp"

namespace study {

// These return the exit code.
int explain_trace(const Command& command, const TraceFile& file);
int compare_trace_files(const Command& command, const TraceFile& before, const TraceFile& after);
int merge_traces(const Command& command, const std::string& path,
                 const std::vector<TraceFile>& files);

std::string summarise_traces(const TraceAnalyses& traces, Format format);

}  // namespace study
