// The text of a results file, and the verdicts that it states.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "bench/base/statistics.hpp"
#include "bench/results/doubt.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

enum class Basis : std::uint8_t { as_written, like_for_like, best };
enum class Outcome : std::uint8_t { equal, slower, faster, inconclusive };

inline Names names_of(Basis /*tag*/) { return {"as-written", "like-for-like", "best"}; }
inline Names names_of(Outcome /*tag*/) { return {"equal", "slower", "faster", "inconclusive"}; }

// The time of `subject` over that of `baseline`.
struct Verdict {
  Basis basis;
  const Row* subject;
  const Row* baseline;
  Ratio ratio;
  Outcome outcome;
  Caveats caveats{};  // found by measured_cases()
};

// What the analysis adds to a file, for scripts. None of it is read back.
struct Derived {
  std::function<std::vector<FindingText>(const Row&)> diagnose;
  std::vector<Verdict> verdicts{};
  std::vector<Verdict> vendor_verdicts{};
  std::vector<Verdict> twin_verdicts{};
};

std::string results_text(const Results& results, const Derived& derived);

}  // namespace study
