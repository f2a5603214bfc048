// What portability buys: the same Kokkos variants on a CPU, beside their times on the GPU.
#pragma once

#include "bench/analysis/brief/stages.hpp"

namespace study {

// Shares of one machine's own ceiling.
struct CeilingShares {
  double first_port;
  double gpu_tuned;  // the variant that is fastest on the GPU, in its best shape for this machine
};

struct PortedCase {
  const Row* first_port;  // on the CPU
  std::string gpu_tuned;
  CeilingShares on_gpu;
  CeilingShares on_cpu;
  bool near_cache;  // in size, on either machine, where the memory's speed is then no ceiling
};

enum class Effect : std::uint8_t { helps, hurts, mixed, none, unclear };
inline Names names_of(Effect /*tag*/) {
  return {"helps", "hurts", "varies", "does little", "is lost in the noise"};
}

struct RuleOnCpu {
  std::string advice;
  Gains gains;  // the largest first
  Effect effect;
};

struct OnCpu {
  const Run* run;
  std::vector<PortedCase> cases{};  // of the workloads that have a ceiling
  std::vector<RuleOnCpu> rules{};
};

// The study's first run on a CPU, beside the leading one on a GPU. None if it lacks either.
std::optional<OnCpu> on_cpu(const StagedStudy& staged);

// The cases of each workload that are well beyond both caches, and the median over those workloads,
// if any.
std::vector<std::vector<PortedCase>> beyond_the_caches(const OnCpu& both);
std::optional<CeilingShares> median_shares(const OnCpu& both, CeilingShares PortedCase::*machine);

}  // namespace study
