// Where the measuring process is, in memory that its parent shares. A crash or a hang can then be
// laid at a row, and keeping it up to date takes no system call.
#pragma once

#include <atomic>
#include <cstdint>

namespace study {

struct Heartbeat {
  std::atomic<std::int64_t> beats{0};  // goes up before each run of a variant
  std::atomic<std::int64_t> first_row{0};
  std::atomic<std::int64_t> case_rows{0};  // 0 between cases
  std::atomic<std::int64_t> variant{-1};   // its row within the case; -1 in the harness's own code
  std::atomic<bool> running{false};        // in the variant itself, which --timeout limits
  std::atomic<bool> in_problem{false};     // see InProblemCode
  std::atomic<std::int64_t> chunks{0};     // of parallel loops, that such code has finished
};

Heartbeat& heartbeat();

// Runs a variant's own code, and returns its result.
template <class Body>
auto watched(const Body& body) {
  ++heartbeat().beats;
  heartbeat().running = true;
  auto result = body();
  heartbeat().running = false;
  return result;
}

// While it lives, the code of a workload's problem runs: its constructor, an input's filling, the
// reference or a check of a result. The parent then watches for a hang.
class InProblemCode {
 public:
  InProblemCode() {
    ++heartbeat().beats;
    heartbeat().in_problem = true;
  }
  ~InProblemCode() { heartbeat().in_problem = false; }
  InProblemCode(const InProblemCode&) = delete;
  InProblemCode& operator=(const InProblemCode&) = delete;
};

}  // namespace study
