#include "bench/trace/code/lane_value.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numeric>

namespace study {
namespace {

LaneValue power_of_two(std::uint32_t exponent) { return constant(Index{1} << exponent); }

// The compiler also makes a small integer as the bits of a tiny half: "HFMA2 R3, -RZ, RZ,
// 0, 3.8e-06".
std::optional<LaneValue> integer_in_halves(const Names& operands) {
  if (operands.size() != 5 || operands[2] != "RZ" || operands[3] != "0") return std::nullopt;
  const double bits = std::strtod(operands[4].c_str(), nullptr) * 0x1p24;
  return bits >= 0 && bits <= 2048 ? std::optional(constant(std::lround(bits))) : std::nullopt;
}

// The instructions with which addresses are made.
std::optional<LaneValue> index_arithmetic(const Instruction& instruction, const LaneValue& a,
                                          const LaneValue& b, const LaneValue& c) {
  if (instruction.is_one_of({"MOV", "UMOV", "R2UR", "S2R", "S2UR"})) return a;
  if (instruction.is_one_of({"IADD3", "UIADD3", "IADD", "VIADD"})) return a + b + c;
  if (instruction.is_one_of({"IMAD", "UIMAD"})) return a * b + c;
  if (instruction.is_one_of({"LEA", "ULEA"}))
    return a * power_of_two(c.constant.value_or(0) % 32) + b;
  if (instruction.is_one_of({"SEL", "USEL"})) return either(a, b);
  if (instruction.name == "HFMA2") return integer_in_halves(instruction.operands);
  if (!instruction.is_one_of({"SHF", "USHF"}) || !b.constant) return std::nullopt;
  const std::uint32_t shift = *b.constant % 32;
  if (instruction.has("L")) return a * power_of_two(shift);
  // A 32-bit index is widened and scaled as the high half of a pair that is shifted right.
  if (a.constant == 0U) return c * power_of_two(32 - shift);
  return std::nullopt;
}

}  // namespace

LaneValue mixed(const LaneValue& a, const LaneValue& b) {
  const bool is_uniform = a.is_uniform() && b.is_uniform();
  return {.spread = is_uniform ? Spread::linear : std::max({a.spread, b.spread, Spread::irregular}),
          .pointer = a.pointer != 0 ? a.pointer : b.pointer,
          .is_argument = a.is_argument || b.is_argument,
          .crosses_rows = a.crosses_rows || b.crosses_rows};
}

LaneValue either(const LaneValue& a, const LaneValue& b) {
  LaneValue value = mixed(a, b);
  if (a.constant == b.constant) value.constant = a.constant;
  if (a.steps == b.steps) {
    value.spread = std::max(a.spread, b.spread);
    value.steps = a.steps;
  }
  return value;
}

LaneValue operator+(const LaneValue& a, const LaneValue& b) {
  LaneValue sum = mixed(a, b);
  if (a.constant && b.constant) sum.constant = *a.constant + *b.constant;
  sum.spread = std::max(a.spread, b.spread);
  std::ranges::transform(a.steps, b.steps, sum.steps.begin(), std::plus{});
  return sum;
}

LaneValue operator*(const LaneValue& a, const LaneValue& b) {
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

LaneValue computed(const Instruction& instruction, std::vector<LaneValue> sources,
                   std::size_t nth) {
  LaneValue result = std::accumulate(sources.begin(), sources.end(), LaneValue{}, mixed);
  sources.resize(3, constant(0));
  if (instruction.is_one_of({"LDC", "ULDC", "LDCU"})) return sources[0];
  if (nth == 0 && !instruction.has("X") && !instruction.has("HI"))
    return index_arithmetic(instruction, sources[0], sources[1], sources[2]).value_or(result);
  result.pointer = 0;  // which only an address's low word carries
  return result;
}

}  // namespace study
