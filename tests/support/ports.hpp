// Made-up runs of several workloads, for the tests of the brief.
#pragma once

#include "bench/analysis/brief/stages.hpp"
#include "bench/base/lists.hpp"
#include "bench/measure/this_build.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {

// For each entry, a case like three_ratio_results() whose first port has the given ratio.
inline Results ported(const std::vector<std::pair<std::string, double>>& first_ports,
                      const std::string& kokkos_version = "5.2.2") {
  Results results{.complete = true, .context = gpu_context()};
  results.context.kokkos_version = kokkos_version;
  for (Index size = 0; const auto& [workload, ratio] : first_ports) {
    auto rows = three_ratio_results().rows;
    ++size;
    for (Row& row : rows) {
      row.of = {.kernel = workload, .size = {size}};
      // The textbook kernel then takes a microsecond for each 1,000 threads.
      row.launched = {{.grid = {4000}, .block = {250}}};
    }
    rows[3].samples.assign(12, 1000 * ratio);
    rows[3].policy = "Policy(begin, end)";
    for (Row* tiled : {&rows[4], &rows[5]}) {
      tiled->variant = "mdrange-tiled";
      tiled->policy = "Policy(begin, end, {{x}, {y}})";
    }
    append(results.rows, rows);
  }
  add_declarations(results);
  return results;
}

struct Ports {
  explicit Ports(const std::vector<Results>& runs)
      : files(mapped(runs,
                     [](const Results& run) {
                       return ResultsFile{"run.json", run};
                     })),
        study(gather(files)),
        stages(staged(study)) {}
  Ports(const Ports&) = delete;
  Ports& operator=(const Ports&) = delete;

  std::vector<ResultsFile> files;
  Study study;
  StagedStudy stages;
};

}  // namespace study::test
