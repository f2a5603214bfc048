// Chooses the order of each round, and has Google Benchmark run its samples.
#pragma once

#include "bench/measure/trial.hpp"

namespace study {

enum class Phase : std::uint8_t { sweep, final };

class RoundTimer {
 public:
  explicit RoundTimer(std::uint64_t seed);

  // Adds one sample to each trial's row, in a new seeded order. Calls on_sample() after each.
  void run_round(std::vector<Trial*> trials, Phase phase, const std::function<void()>& on_sample);

 private:
  Random order_;
  Index draws_ = 0;
};

}  // namespace study
