// A kernel's machine code, as `nvdisasm -c -gi` prints it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/kernel.hpp"

namespace study {

struct Instruction {
  std::string label{};  // that branches know it by
  std::string guard{};  // "!P0", or empty if it always runs
  std::string name{};   // "LDG"
  Names modifiers{};    // "E", "64"
  Names operands{};     // without the predicates

  bool has(std::string_view modifier) const { return std::ranges::count(modifiers, modifier) > 0; }
  bool is_one_of(std::initializer_list<std::string_view> names) const {
    return std::ranges::count(names, name) > 0;
  }
};

// The label that it branches to, if it is a branch.
std::string target_of(const Instruction& branch);

struct Listing {
  int capability = 0;  // 90 for sm_90
  std::vector<Instruction> instructions{};
  std::string source{};  // the first line of the user's own, if the build has line information
};

// Each from its label to the branch that goes back there.
std::vector<std::span<const Instruction>> loops_in(const Listing& listing);

// By the kernels' symbols.
std::map<std::string, Listing> read_listings(std::string_view text);

}  // namespace study
