// The plain values that both a workload and its results are described with.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "common/numbers.hpp"

namespace study {

// `control` is a Kokkos variant's functor in a plain CUDA kernel. Nothing is registered as one.
enum class Impl : std::uint8_t { native, kokkos, vendor, host, control };
enum class Type : std::uint8_t { f32, f64 };
enum class Ceiling : std::uint8_t { copy, read, write, none };

using Extents = std::vector<Index>;
using Params = std::map<std::string, Index>;  // a value for each of a workload's own parameters

// A CUDA block, a Kokkos tile or a Kokkos team. x is the fastest index.
struct Block {
  int x = 0;  // 0 leaves the choice to the model
  int y = 1;
  int z = 1;

  constexpr bool automatic() const { return x == 0; }
  constexpr Index threads() const { return Index{x} * y * z; }
  constexpr int rank() const { return z > 1 ? 3 : (y > 1 ? 2 : 1); }
  bool operator==(const Block&) const = default;
  auto operator<=>(const Block&) const = default;
};

// The least memory traffic, and the arithmetic, of one step.
struct Cost {
  double bytes = 0;
  double flops = 0;
};

}  // namespace study
