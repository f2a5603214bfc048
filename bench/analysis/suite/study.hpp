// Several results files, sorted into the runs that a report sets side by side.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "bench/analysis/suite/measured_case.hpp"
#include "bench/results/suite/joining.hpp"

namespace study {

// Files of one GPU model and Kokkos that measure different cases. They come from one build, as
// shards do, or from builds that share no workload.
struct Run {
  std::string label;  // "H100 80GB HBM3, Kokkos 4.7.1", told apart from every other run's
  std::vector<const ResultsFile*> files{};
  std::map<Case, MeasuredCase> cases{};

  const Context& context() const { return files.front()->results.context; }
  const MeasuredCase* find(const Case& of) const;
};

// It points into the files, which must outlive it.
struct Study {
  std::vector<const ResultsFile*> files{};
  std::vector<Run> runs{};
  std::vector<const ResultsFile*> experiments{};
  std::vector<std::vector<const ResultsFile*>> replicas{};  // the ranks of each --replicate run
  std::vector<Case> cases{};                                // of all runs, a workload's together
  std::map<Case, std::string> names{};  // the shortest that tell a workload's cases apart
  Names run_caveats{};                  // those that touch all of a file or a run
  Names caveats{};                      // the same, and then those of single cases
};

Study gather(const std::vector<ResultsFile>& files);

// From the first file that has the workload. It is only a name if none declares more.
DeclaredWorkload declaration_of(const Study& study, const std::string& workload);

std::string gpu_text(const Context& context);       // "H100 80GB HBM3"
std::string platform_text(const Context& context);  // "H100 80GB HBM3, Kokkos 4.7.1"

// The file's name without its folder, which may name the user.
std::string public_name(const ResultsFile& file);

}  // namespace study
