// What Kokkos costs at each stage of a port, in the runs that a brief sets side by side.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "bench/analysis/brief/rule_gains.hpp"

namespace study {

enum class Stage : std::uint8_t { as_written, with_rules, tuned, against_tuned };

inline Names names_of(Stage /*tag*/) {
  return {"as-written", "with-rules", "tuned", "as-written-against-tuned"};
}

inline constexpr std::array all_stages{Stage::as_written, Stage::with_rules, Stage::tuned,
                                       Stage::against_tuned};

// The time of `kokkos` over that of `native`.
struct StageRatio {
  const Row* kokkos;
  const Row* native;
  Ratio ratio;
  std::optional<std::size_t> rule{};  // the rank of the one that was followed
};

struct StagedRun {
  const Run* run;
  std::string name;  // "5.0.2", or "5.2.2* on H200", where * stands for the run's note
  std::array<std::map<Case, StageRatio>, all_stages.size()> by_stage{};

  const auto& at(Stage stage) const { return by_stage.at(static_cast<std::size_t>(stage)); }
  const StageRatio* find(Stage stage, const Case& of) const;
  std::vector<Case> cases() const;
};

// It points into the study, which must outlive it.
struct StagedStudy {
  const Study* study;
  // The runs that have a ratio: first those of the first GPU model, the newest Kokkos leading.
  std::vector<StagedRun> runs{};
  std::size_t runs_left_out = 0;
  RankedRules rules{};

  const std::string& name_of_case(const Row& row) const { return study->names.at(row.of); }
};

constexpr std::size_t most_runs_in_a_brief = 4;

StagedStudy staged(const Study& study, std::size_t most_runs = most_runs_in_a_brief);

// One stage of one run. Each workload counts once, however many cases it has.
struct StageSummary {
  double median;                        // of the workloads' medians
  const StageRatio* worst;              // of all cases
  std::vector<double> workloads_worst;  // each workload's highest ratio
  std::size_t cases;
};

std::optional<StageSummary> summarise(const StagedRun& run, Stage stage);

}  // namespace study
