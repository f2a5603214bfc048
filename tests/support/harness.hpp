// Runs the harness inside the test process, on the GPU when there is one.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "bench/base/error.hpp"
#include "bench/measure/platform.hpp"

namespace study::test {

// Opened, and Kokkos started, on first use.
const Platform& platform();
void close_platform();

// The results of `study FLAGS`.
Results measure(const std::string& flags);

// The message of the Error that `action` throws with this exit code.
template <class Action>
std::string refusal(const Action& action, ExitCode code = ExitCode::bad_input) {
  try {
    action();
  } catch (const Error& error) {
    EXPECT_EQ(error.code, code) << error.what();
    return error.what();
  }
  ADD_FAILURE() << "nothing was refused";
  return "";
}

}  // namespace study::test

#define SKIP_WITHOUT_GPU() \
  if (!::study::why_no_gpu().empty()) GTEST_SKIP() << "needs a GPU: " << ::study::why_no_gpu()
