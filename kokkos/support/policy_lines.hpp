// Texts for Variant::policy, which released workloads may use. policy_text.hpp needs none of them.
#pragma once

#include <string>

namespace study::line {

inline std::string launch_bounds(int threads, int teams) {
  return "Kokkos::LaunchBounds<" + std::to_string(threads) + ", " + std::to_string(teams) + ">";
}

inline std::string range(const std::string& traits = "") {
  return "Kokkos::RangePolicy<" + traits + ">(space, 0, n)";
}

inline std::string mdrange(int rank, const std::string& traits = "", const std::string& tile = "") {
  return "Kokkos::MDRangePolicy<Kokkos::Rank<" + std::to_string(rank) + ">" +
         (traits.empty() ? "" : ", " + traits) + ">(space, begin, end" + tile + ")";
}

inline std::string tiled(int rank, const std::string& traits = "") {
  return mdrange(rank, traits, rank == 2 ? ", {{x}, {y}}" : ", {{x}, {y}, {z}}");
}

inline std::string teams(const std::string& traits = "") {
  return "Kokkos::TeamPolicy<" + traits + ">(space, league, {threads})";
}

inline std::string scratch_teams(const std::string& traits) {
  return teams(traits) + ".set_scratch_size(0, Kokkos::PerTeam(bytes))";
}

constexpr auto wide_index = "Kokkos::IndexType<int64_t>";

}  // namespace study::line
