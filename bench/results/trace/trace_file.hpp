// The JSON of a trace.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/base/statistics.hpp"
#include "bench/results/doubt.hpp"
#include "bench/results/json_field.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

// Kokkos and CUDA kernels that do the same work. An unpaired kernel has nothing on the other side.
struct KernelPair {
  Names kokkos{};
  Names native{};
  double kokkos_us = 0;
  double native_us = 0;
  std::string doubt{};           // empty for a sure pair
  bool has_equal_names = false;  // then only the number of launches can be in doubt
  std::string differences{};     // where there is a gap, from the native kernel to the Kokkos one
  std::string cause{};           // those that the counters show to account for it

  bool is_paired() const { return !kokkos.empty() && !native.empty(); }
};

struct GapPart {
  std::string name;
  double native_us;
  double kokkos_us;
};

// What a verdict is about: the loops, the first kernel to the last, or the wall clocks.
enum class Judged : std::uint8_t { loop, kernels, whole_run };

inline Names names_of(Judged /*tag*/) { return {"loop", "kernels", "whole-run"}; }

// Kokkos over native, for two versions of a program.
struct TraceVerdict {
  Ratio ratio;
  std::string outcome;
  double native_us;  // the medians of the rounds
  double kokkos_us;
  Judged judged;
  Ratio whole_run;
  std::vector<GapPart> parts{};  // which add up to those; none unless both left a trace

  double gap_us() const { return kokkos_us - native_us; }
};

// What the analysis adds to a trace, for scripts. None of it is read back.
struct TraceDerived {
  std::optional<TraceVerdict> verdict{};
  std::vector<KernelPair> pairs{};
  Caveats caveats{};
};

std::string trace_text(const Trace& trace, const TraceDerived& derived = {});

// Throws BadInput that names the field.
Trace read_trace(const JsonField& file);

}  // namespace study
