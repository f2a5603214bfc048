// The gates that a command asks for.
#pragma once

#include <optional>

#include "bench/analysis/gates/trace_comparison.hpp"
#include "bench/cli/command_line.hpp"
#include "bench/cli/output.hpp"
#include "bench/cli/values.hpp"

namespace study {

// Making this checks the gates' flags, before any work is done.
class Gates {
 public:
  explicit Gates(const Command& command)
      : overhead_limit_(limit_of(command, "max-overhead")),
        slowdown_limit_(limit_of(command, "fail-above")) {
    if (const auto names = command.value("waive")) waived_ = parse_waivers(*names);
  }

  // Each takes runs or traces, and returns the exit code.
  template <class Judged>
  int overhead(const std::vector<Judged>& judged) const {
    return overhead_limit_ && !judged.empty()
               ? announce(overhead_gate(judged, *overhead_limit_, waived_))
               : 0;
  }
  int slowdown(const auto& comparison) const {
    return slowdown_limit_ ? announce(slowdown_gate(comparison, *slowdown_limit_, waived_)) : 0;
  }

 private:
  static std::optional<double> limit_of(const Command& command, const std::string& flag) {
    const auto text = command.value(flag);
    return text ? std::optional(parse_percent("--" + flag, *text, largest_gate_percent))
                : std::nullopt;
  }

  std::optional<double> overhead_limit_;
  std::optional<double> slowdown_limit_;
  Waivers waived_;
};

}  // namespace study
