// The wording of the rules that several workloads measure. A brief joins rules by their words.
#pragma once

namespace study::advice {

constexpr auto try_tiles = "Choose an MDRangePolicy's tile, by trying";
constexpr auto flatten_reductions = "Reduce over a flat range, or with a large tile";
constexpr auto count_in_32_bits = "Count in 32 bits where they suffice";
constexpr auto loop_in_teams = "Choose a loop's block size with a TeamPolicy";
constexpr auto reduce_in_teams = "Reduce under a TeamPolicy";
constexpr auto mark_restrict = "Mark Views Restrict";
constexpr auto scatter_atomics = "Use a ScatterView for atomics";

}  // namespace study::advice
