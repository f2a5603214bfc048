// What is known of a register's low 32 bits over the threads of one block.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>

namespace study {

// Each kind says less than the one before it.
enum class Spread : std::uint8_t {
  linear,     // it grows by `steps` with threadIdx, so with none it is the same in all threads
  irregular,  // as after a division
  gathered    // each thread has loaded its own
};

struct LaneValue {
  std::optional<std::uint32_t> constant{};
  Spread spread = Spread::linear;
  std::array<std::uint32_t, 3> steps{};
  std::uint64_t pointer = 0;  // the argument that it is an offset from
  bool is_argument = false;   // or is computed from one
  // An argument sets its stride, or a loop walks along it. So it crosses rows, and not structs.
  bool crosses_rows = false;

  bool is_uniform() const { return spread == Spread::linear && steps == decltype(steps){}; }
};

// The result of any operation that is not followed.
inline LaneValue mixed(const LaneValue& a, const LaneValue& b) {
  const bool is_uniform = a.is_uniform() && b.is_uniform();
  return {.spread = is_uniform ? Spread::linear : std::max({a.spread, b.spread, Spread::irregular}),
          .pointer = a.pointer != 0 ? a.pointer : b.pointer,
          .is_argument = a.is_argument || b.is_argument,
          .crosses_rows = a.crosses_rows || b.crosses_rows};
}

// Where two paths through the code meet.
inline LaneValue either(const LaneValue& a, const LaneValue& b) {
  LaneValue value = mixed(a, b);
  if (a.constant == b.constant) value.constant = a.constant;
  if (a.steps == b.steps) {
    value.spread = std::max(a.spread, b.spread);
    value.steps = a.steps;
  }
  return value;
}

inline LaneValue operator+(const LaneValue& a, const LaneValue& b) {
  LaneValue sum = mixed(a, b);
  if (a.constant && b.constant) sum.constant = *a.constant + *b.constant;
  sum.spread = std::max(a.spread, b.spread);
  std::ranges::transform(a.steps, b.steps, sum.steps.begin(), std::plus{});
  return sum;
}

inline LaneValue operator*(const LaneValue& a, const LaneValue& b) {
  if (a.constant == 0U || b.constant == 0U) return {.constant = 0};
  if (a.constant && !b.constant) return b * a;
  LaneValue product = mixed(a, b);
  if (a.constant != 1U && b.constant != 1U) product.pointer = 0;
  if (!b.constant) return product;
  const std::uint32_t factor = *b.constant;
  if (a.constant) product.constant = *a.constant * factor;
  product.spread = a.spread;
  std::ranges::transform(a.steps, product.steps.begin(), [&](auto step) { return step * factor; });
  product.crosses_rows |= b.is_argument && !a.is_uniform();
  return product;
}

}  // namespace study
