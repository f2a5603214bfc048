// A team's program, as shares of its CUDA version's time and the cases that stand for each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/analysis/suite/study.hpp"

namespace study {

struct MixPart {
  std::string name;
  double share;
  // For each way in which a port might be written, the cases that stand for it. None if no
  // workload does.
  std::vector<std::vector<Case>> stand_ins{};
  // How long the GPU takes for each thread, or for each launch of a short kernel, where known.
  std::optional<double> us_per_item{};
};

struct Mix {
  std::string name;
  std::string origin;            // where the shares come from, as the end of a sentence
  std::vector<MixPart> parts{};  // their shares add up to 1
  const TraceAnalysis* trace = nullptr;

  // And not of a whole run with its start-up.
  bool is_of_a_loop() const { return trace != nullptr && trace->trace.programs.front().loop; }
};

struct GivenShare {
  std::string name;  // a workload, and any words that narrow it to some cases; or "other"
  double share;
  long line;
};

// Throws BadInput for a name that the study lacks, or if no share is above 0.
Mix mix_from_shares(const std::string& file, const std::vector<GivenShare>& shares,
                    const Study& study);

// None for a program that ran no kernel on a GPU.
std::optional<Mix> mix_from_trace(const TraceAnalysis& analysis, const Study& study);

}  // namespace study
