// A run as it was asked for, and its plan on this machine.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "bench/measure/platform.hpp"
#include "bench/plan/plan.hpp"
#include "bench/results/joining.hpp"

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

}  // namespace study
