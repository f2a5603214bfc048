#pragma once

#include <algorithm>
#include <chrono>

namespace study {

// Never zero, so that it can be divided by.
template <class Body>
double wall_time_us(const Body& body) {
  const auto start = std::chrono::steady_clock::now();
  body();
  const std::chrono::duration<double, std::micro> elapsed =
      std::chrono::steady_clock::now() - start;
  return std::max(elapsed.count(), 1e-3);
}

}  // namespace study
