// The rules that several workloads measure. A brief joins rules by their words.
#pragma once

#include "common/vocabulary.hpp"

namespace study::advice {

inline DeclaredRule choose_tiles() {
  return {.advice = "Give an MDRangePolicy a tile",
          .before = "mdrange",
          .after = "mdrange-tiled",
          .example = "tile",
          .applies_to = "a loop with the default tile"};
}

// The fixed list follows the first of these two that a workload declares.
inline DeclaredRule flatten_reductions() {
  return {"Reduce over a flat range, or with a large tile", "mdrange", "range", "flat-reduction",
          "a reduction over an MDRangePolicy"};
}
inline DeclaredRule tile_reductions() {
  return {flatten_reductions().advice, "mdrange", "mdrange-tiled"};
}

inline DeclaredRule loop_in_teams() {
  return {.advice = "Choose a loop's block size with a TeamPolicy",
          .before = "range",
          .after = "team",
          .applies_to = "a RangePolicy that only streams arrays"};
}

constexpr auto count_in_32_bits = "Count in 32 bits where they suffice";
constexpr auto reduce_in_teams = "Reduce under a TeamPolicy";
constexpr auto mark_restrict = "Mark Views Restrict";
constexpr auto scatter_atomics = "Use a ScatterView for atomics";

}  // namespace study::advice
