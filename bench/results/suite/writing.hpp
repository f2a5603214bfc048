// The text of a results file.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/base/statistics.hpp"
#include "bench/results/doubt.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

// What the analysis adds to a file, for scripts. None of it is read back.
struct Derived {
  struct Verdict {
    std::string basis;
    Ratio ratio;
    std::string outcome;
    const Row* subject;
    const Row* baseline;
    Caveats caveats;
  };

  std::function<std::vector<FindingText>(const Row&)> diagnose;
  std::vector<Verdict> verdicts{};
  std::vector<Verdict> vendor_verdicts{};
  std::vector<Verdict> twin_verdicts{};
};

std::string results_text(const Results& results, const Derived& derived);

}  // namespace study
