// The line of code that builds a policy, worked out from the policy itself. Kokkos has no public
// way to ask for a tile, a vector length or an occupancy, so this reads a few of its own members.
#pragma once

#include <algorithm>
#include <string>
#include <type_traits>

#include "common/preparation.hpp"
#include "kokkos/support/space.hpp"

namespace study {
namespace detail {

template <class Policy>
concept IsMDRange = requires {
  Policy::rank;
  typename Policy::tile_type;
};

template <class Policy>
concept IsTeam = requires(const Policy& policy) {
  policy.league_size();
};

template <class Policy>
concept IsRange = requires(const Policy& policy) {
  policy.end() - policy.begin();
  typename Policy::work_tag;
};

inline void add_item(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

template <class Policy>
std::string rank_text() {
  using Usual = Kokkos::MDRangePolicy<typename Policy::execution_space, Kokkos::Rank<Policy::rank>>;
  std::string text = std::to_string(Policy::rank);
  if (Policy::outer_direction != Usual::outer_direction ||
      Policy::inner_direction != Usual::inner_direction) {
    for (const auto order : {Policy::outer_direction, Policy::inner_direction})
      add_item(text,
               order == Kokkos::Iterate::Left ? "Kokkos::Iterate::Left" : "Kokkos::Iterate::Right");
  }
  return "Kokkos::Rank<" + text + ">";
}

template <class Policy>
std::string traits_text() {
  std::string traits;
  if constexpr (IsMDRange<Policy>) traits = rank_text<Policy>();
  if (!Policy::index_type_is_defaulted) {
    using Integer = typename Policy::index_type;
    add_item(traits, std::string("Kokkos::IndexType<") + (std::is_signed_v<Integer> ? "" : "u") +
                         "int" + std::to_string(8 * sizeof(Integer)) + "_t>");
  }
  using Bounds = typename Policy::launch_bounds;
  if (Bounds::maxTperB != 0) {
    std::string bounds = std::to_string(Bounds::maxTperB);
    if (Bounds::minBperSM != 0) add_item(bounds, std::to_string(Bounds::minBperSM));
    add_item(traits, "Kokkos::LaunchBounds<" + bounds + ">");
  }
  if (std::is_same_v<typename Policy::schedule_type::type, Kokkos::Dynamic>)
    add_item(traits, "Kokkos::Schedule<Kokkos::Dynamic>");
  if constexpr (requires { Policy::static_batch_size::batch_size; }) {
    if (const auto batch = Policy::static_batch_size::batch_size; batch > 1)
      add_item(traits, "Kokkos::Experimental::StaticBatchSize<" + std::to_string(batch) + ">");
  }
  if (!std::is_void_v<typename Policy::work_tag>) add_item(traits, "Tag");
  return "<" + traits + ">";
}

template <IsRange Policy>
std::string construction_text(const Policy& policy) {
  return "Kokkos::RangePolicy" + traits_text<Policy>() +
         (policy.begin() == 0 ? "(space, 0, n)" : "(space, begin, end)");
}

template <IsMDRange Policy>
std::string construction_text(const Policy& policy) {
  std::string tile;
  for (int axis = 0; axis < Policy::rank; ++axis)
    add_item(tile, std::to_string(policy.m_tile[axis]));
  return "Kokkos::MDRangePolicy" + traits_text<Policy>() + "(space, begin, end" +
         (policy.m_tune_tile_size ? ")" : ", {" + tile + "})");
}

template <IsTeam Policy>
std::string construction_text(const Policy& policy) {
  std::string shape =
      policy.impl_auto_team_size() ? "Kokkos::AUTO" : std::to_string(policy.team_size());
  if (policy.impl_vector_length() > 1) add_item(shape, std::to_string(policy.impl_vector_length()));
  std::string text =
      "Kokkos::TeamPolicy" + traits_text<Policy>() + "(space, league, " + shape + ")";
  for (const int level : {0, 1}) {
    const std::size_t per_team = policy.scratch_size(level, 0);
    const std::size_t per_thread = policy.scratch_size(level, 1) - per_team;
    std::string sizes;
    if (per_team > 0) add_item(sizes, "Kokkos::PerTeam(" + std::to_string(per_team) + ")");
    if (per_thread > 0) add_item(sizes, "Kokkos::PerThread(" + std::to_string(per_thread) + ")");
    if (!sizes.empty()) text += ".set_scratch_size(" + std::to_string(level) + ", " + sizes + ")";
  }
  return text;
}

}  // namespace detail

// Only what depends on the problem is left as a name: space, n, begin, end, league and Tag.
template <class Policy>
std::string policy_text(const Policy& policy) {
  const std::string prefix = "Kokkos::Experimental::";
  std::string text = detail::construction_text(policy);
  using Hints = Kokkos::Experimental::WorkItemProperty;
  const auto add_hint = [&](unsigned long hint, const char* name) {
    if ((Policy::work_item_property::value & hint) != 0)
      text = prefix + "require(" + text + ", " + prefix + "WorkItemProperty::" + name + ")";
  };
  add_hint(Hints::HintLightWeight_t::value, "HintLightWeight");
  add_hint(Hints::HintHeavyWeight_t::value, "HintHeavyWeight");
  if constexpr (Policy::experimental_contains_desired_occupancy) {
    text = prefix + "prefer(" + text + ", " + prefix + "DesiredOccupancy(" +
           std::to_string(policy.impl_get_desired_occupancy().value()) + "))";
  }
  return text;
}

// Makes this policy part of the row's policy line. Call it while the variant prepares.
template <class Policy>
void note_policy([[maybe_unused]] const Policy& policy) {
  if constexpr (detail::IsRange<Policy> || detail::IsMDRange<Policy> || detail::IsTeam<Policy>) {
    if (current_preparation == nullptr) return;
    auto& lines = current_preparation->policy_lines;
    const std::string text = policy_text(policy);
    if (std::find(lines.begin(), lines.end(), text) == lines.end()) lines.push_back(text);
  }
}

}  // namespace study
