// A run as it was asked for, and the steps that carry it out.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bench/measure/session.hpp"
#include "bench/results/suite/joining.hpp"

namespace study {

struct Job {
  Selection selection;
  Settings settings;
  std::string experiment{};
  // An experiment's runs, which stand in for the selection. Kokkos is null where it cannot run.
  std::function<std::vector<Selection>(const Platform&, const KokkosRuntime*)> experiment_runs{};
  std::string command{};                 // that would run it again
  std::optional<ResultsFile> earlier{};  // what --resume goes on from
};

struct PlannedJob {
  Platform platform;
  std::unique_ptr<KokkosRuntime> kokkos;  // owns the stream that the platform uses
  Plan plan;                              // this process's share
  std::string fingerprint;                // of the whole
  std::size_t all_cases;
};

// Opens the device, starts Kokkos, and checks that the plan fits its memory.
PlannedJob plan_job(const Job& job);

// Measures what is unfinished in `results`. If they have no plan yet, it first lays them out.
void work(const Job& job, Results& results, const OnRows& on_rows);

// Measures the job in a child process, and in a fresh one after each crash. A case that a crash cut
// short starts over without the guilty row, so all of its rounds come from one process.
// on_progress(results) is called once they are laid out, and as rows finish.
// Throws what keeps the run from starting; after that it always returns the results.
Results supervise(const Job& job, const std::function<void(Results&)>& on_progress);

}  // namespace study
