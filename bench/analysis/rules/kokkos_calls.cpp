#include "bench/analysis/rules/kokkos_calls.hpp"

#include <array>

#include "bench/base/text.hpp"

namespace study {
namespace {

struct Call {
  std::string_view label;  // how the labels of its fences and Views start
  const char* name;        // empty for what the user writes
  Mend mend;
};

// The first that matches counts.
constexpr auto calls = std::to_array<Call>({
    {"Kokkos::View::", "", Mend::usual},
    {"Kokkos::Impl::View", "", Mend::usual},
    {"Kokkos::sort", "Kokkos::sort", Mend::pass_an_instance},
    {"Kokkos::Sort:", "Kokkos::sort", Mend::pass_an_instance},
    {"Kokkos::Impl::sort_by_key", "sort_by_key", Mend::call_less_often},
    {"Kokkos::BinSort", "Kokkos::BinSort", Mend::pass_an_instance},
    {"Kokkos::Binsort", "Kokkos::BinSort", Mend::pass_an_instance},
    {"Kokkos::SortImpl", "Kokkos::BinSort", Mend::pass_an_instance},
    {"Kokkos::resize", "Kokkos::resize", Mend::pass_an_instance},
    {"Kokkos::DualView", "DualView::sync", Mend::pass_an_instance},
    {"Kokkos::deep_copy", "Kokkos::deep_copy", Mend::pass_an_instance},
    {"Kokkos::create_mirror", "create_mirror_view_and_copy", Mend::pass_an_instance},
    {"fill_random:", "Kokkos::fill_random", Mend::pass_an_instance},
    {"Random_XorShift", "a random pool's constructor", Mend::call_less_often},
    {"Kokkos::Random_XorShift", "a random pool's constructor", Mend::call_less_often},
    {"Bitset::", "Kokkos::Bitset", Mend::call_less_often},
    {"DynamicView::", "DynamicView", Mend::call_less_often},
    {"MemoryPool::", "Kokkos::MemoryPool", Mend::call_less_often},
});

Remedy by_label(const std::string& label) {
  if (label == wait_in_launch) return {.mend = Mend::avoid_launch_wait, .call = "a launch"};
  for (const Call& call : calls) {
    if (label.starts_with(call.label)) return {.mend = call.mend, .call = call.name};
  }
  // A fence that the user gives no label has one of Kokkos's, as have the steps of an allocation.
  const auto has = [&](const char* words) { return label.find(words) != std::string::npos; };
  if (!label.starts_with("Kokkos::") || has("Unnamed") || has("impl_allocate") ||
      has("impl_deallocate"))
    return {};
  // The std algorithms fence even on an instance that they are given.
  return {.mend = has("fence after operation") ? Mend::write_the_loop : Mend::call_less_often,
          .call = label.substr(0, std::min(label.find(": "), label.find('(')))};
}

}  // namespace

std::string library_call_around(const Operation& operation) {
  for (const std::string& region : split(operation.region, "/")) {
    if (region.starts_with("thrust::") || region.starts_with("cub::")) return region;
  }
  return "";
}

Remedy remedy_within_kokkos(const Operation& operation, const std::vector<Operation>& all) {
  Remedy remedy = by_label(operation.name);
  const bool is_allocation = operation.kind == OperationKind::allocation;
  const bool has_no_label =
      operation.name.starts_with("cuda") || (is_allocation && operation.bytes == 0);
  for (const Operation& other : all) {
    if (!remedy.call.empty()) break;
    if (other.after != operation.after || other.region != operation.region ||
        other.name == wait_in_launch)
      continue;
    // The View that resize makes has the label of the user's.
    if (has_no_label || (is_allocation && other.name.starts_with("Kokkos::resize")))
      remedy = by_label(other.name);
  }
  // An instance spares a call its fences, but not its allocations.
  if (is_allocation && !remedy.call.empty()) remedy.mend = Mend::call_less_often;
  return remedy;
}

}  // namespace study
