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

// The kind of kernel that a workload stands for, when a traced program's slowdown is projected.
enum class Form : std::uint8_t {
  none,
  flat_loop,
  loop_2d,
  loop_3d,
  flat_reduction,
  grid_reduction,
  scan,
  short_launch
};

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

// A small change to Kokkos code, and the two variants that measure it. The results decide whether
// a brief recommends it.
struct DeclaredRule {
  std::string advice{};   // in the imperative, with no full stop; the same words are one rule
  std::string before{};   // the Kokkos variant without the change
  std::string after{};    // and the one with it
  std::string example{};  // the name of the marks around its code; by default, the policy lines
  // The code that it replaces, as a noun: "an atomic_add of a complex number". A rule that says so
  // is on the fixed list, which a team follows wherever it has such code, without measuring.
  std::string applies_to{};
  bool uses_memory_traits = false;  // which some versions of Kokkos ignore
  bool may_be_absent = false;       // `after` is compiled only for some versions of Kokkos

  bool operator==(const DeclaredRule&) const = default;
};

}  // namespace study
