// How each time has gone over a series of runs.
#pragma once

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/results/suite/joining.hpp"

namespace study {

struct FigureHistory {
  std::string name;
  std::vector<std::optional<double>> times_us;  // one for each run
  // By run. Each is against the run of the move before it, or the first, so that a creep shows too.
  std::map<std::size_t, Ratio> moves{};
};

struct RunHistory {
  Names files;
  std::vector<FigureHistory> figures{};  // those that moved first, and the furthest first of those
  std::vector<Names> warnings{};  // for each run: its own doubts, and those against the first
};

RunHistory history_of(const std::vector<ResultsFile>& files);
RunHistory history_of(const TraceAnalyses& traces);

}  // namespace study
