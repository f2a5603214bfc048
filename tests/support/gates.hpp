#pragma once

#include <gmock/gmock.h>

#include "bench/analysis/gates/gate.hpp"

namespace study::test {

inline auto decides(bool passed, const testing::Matcher<std::string>& message) {
  return AllOf(testing::Field(&Gate::passed, passed), testing::Field(&Gate::message, message));
}

}  // namespace study::test
