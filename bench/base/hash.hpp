#pragma once

#include <cstdint>
#include <string_view>

#include "common/random.hpp"

namespace study {

// The same on every machine and in every release, unlike std::hash.
constexpr std::uint64_t hash_of(std::string_view text, std::uint64_t seed) {
  for (const unsigned char letter : text) seed = scramble(seed + letter);
  return seed;
}

}  // namespace study
