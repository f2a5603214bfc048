// What Kokkos costs at each stage of a port, in the runs that a brief sets side by side.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "bench/analysis/brief/rule_gains.hpp"

namespace study {

enum class Stage : std::uint8_t { as_written, faithful_port, with_rules, best, against_best };

inline Names names_of(Stage /*tag*/) {
  return {"as-written", "faithful-port", "with-rules", "best", "as-written-against-best"};
}

inline constexpr std::array all_stages{Stage::as_written, Stage::faithful_port, Stage::with_rules,
                                       Stage::best, Stage::against_best};
// Those whose two sides do the same work. The others include traps, or tuning that a port dropped.
inline constexpr std::array fair_stages{Stage::faithful_port, Stage::with_rules, Stage::best};

// The time of `kokkos` over that of `native`.
struct StageRatio {
  const Row* kokkos;
  const Row* native;
  Ratio ratio;
  Names followed{};  // the advice of the rules that led to it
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
  double median;                         // of the workloads' medians
  std::vector<const StageRatio*> worst;  // each workload's highest ratio, the highest first
  std::size_t cases;
};

std::optional<StageSummary> summarise(const StagedRun& run, Stage stage);

}  // namespace study
