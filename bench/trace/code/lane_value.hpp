// What is known of a register's low 32 bits over the threads of one block.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "bench/trace/code/listing.hpp"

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

inline LaneValue constant(Index value) { return {.constant = static_cast<std::uint32_t>(value)}; }

// The result of any operation that is not followed.
LaneValue mixed(const LaneValue& a, const LaneValue& b);
// Where two paths through the code meet.
LaneValue either(const LaneValue& a, const LaneValue& b);
LaneValue operator+(const LaneValue& a, const LaneValue& b);
LaneValue operator*(const LaneValue& a, const LaneValue& b);

// What an instruction that loads nothing from global memory leaves in the nth register that it
// writes.
LaneValue computed(const Instruction& instruction, std::vector<LaneValue> sources, std::size_t nth);

}  // namespace study
