// A kernel's machine code, as `nvdisasm -c -gi` prints it.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/kernel.hpp"

namespace study {

struct Instruction {
  std::string label{};  // that branches know it by
  bool is_predicated = false;
  std::string name{};  // "LDG"
  Names modifiers{};   // "E", "64"
  Names operands{};    // without the predicates

  bool has(std::string_view modifier) const { return std::ranges::count(modifiers, modifier) > 0; }
  bool is_one_of(std::initializer_list<std::string_view> names) const {
    return std::ranges::count(names, name) > 0;
  }
};

struct Listing {
  int capability = 0;  // 90 for sm_90
  std::vector<Instruction> instructions{};
  std::string source{};  // the first line of the user's own, if the build has line information
};

// By the kernels' symbols.
std::map<std::string, Listing> read_listings(std::string_view text);

}  // namespace study
