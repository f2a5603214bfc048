// Chooses the order of each round, and has Google Benchmark run its samples.
#pragma once

#include <set>

#include "bench/measure/trial.hpp"

namespace study {

enum class RoundKind : std::uint8_t { sweep, final };

class RoundTimer {
 public:
  explicit RoundTimer(std::uint64_t seed);

  // Adds one sample to each trial's row, in a new seeded order. Calls on_sample() after each.
  // A sample during which the GPU was throttled is taken again at the end of the round.
  void run_round(std::vector<Trial*> trials, RoundKind phase,
                 const std::function<void()>& on_sample);

 private:
  // Calls on_mean(trial, microseconds, clock) for each sample.
  using OnMean = std::function<void(Trial&, double, const ClockReading&)>;
  static void take_samples(const std::vector<Trial*>& trials, RoundKind phase,
                           const OnMean& on_mean);
  bool is_throttled(const ClockReading& clock);

  int highest_mhz_ = 0;
  std::set<const Trial*> always_throttled_;
  Random order_;
  Index draws_ = 0;
};

}  // namespace study
