#include "common/registry.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace study {

std::deque<RegisteredWorkload>& workloads() {
  static std::deque<RegisteredWorkload> all;
  return all;
}

namespace detail {
namespace {

using Typed = std::initializer_list<TypedVariant>;
using Bind = decltype(TypedVariant::bind);

std::size_t index_of(Type type) { return static_cast<std::size_t>(type); }

// Takes the place of a function for the element type that was not registered.
template <class Result>
auto refusal(const char* subject, Type only) {
  return [=](const auto&... /*arguments*/) -> Result {
    throw Unsupported(subject + std::string(only == Type::f32 ? " is written for --type f32 only"
                                                              : " is written for --type f64 only"));
  };
}

// Null for a type that the workload lacks.
const Bind* problem_of(const RegisteredWorkload& workload, Type type) {
  return workload.bind.at(index_of(type)).target<Bind>();
}

// "lbm::tuned_range<4>" gives "tuned-range".
std::string name_of_function(std::string_view function) {
  function = function.substr(0, function.find_first_of("<)"));
  std::string name(function.substr(function.find_last_of(":(") + 1));
  std::ranges::replace(name, '_', '-');
  return name;
}

RegisteredWorkload& workload_of(const Workload& description, Typed typed, Build build) {
  for (RegisteredWorkload& workload : workloads()) {
    const auto is_other_problem = [&](const TypedVariant& one) {
      const Bind* known = problem_of(workload, one.type);
      return known != nullptr && *known != one.bind;
    };
    if (workload.name == description.name && std::ranges::none_of(typed, is_other_problem))
      return workload;
  }
  auto& workload = workloads().emplace_back(RegisteredWorkload{description});
  workload.bind.fill(refusal<BoundProblem>("this workload", typed.begin()->type));
  workload.variants.push_back({{.name = "reference",
                                .summary = "the reference loop, on the CPU",
                                .all_steps = typed.begin()->stepped},
                               Impl::host,
                               build == Build::debug});
  return workload;
}

void mark_as_debug_copy(Variant& variant) {
  variant.summary = variant.name + ", compiled with -G";
  variant.name += "-debug";
  if (!variant.twin.empty()) variant.twin += "-debug";
  if (!variant.partner.empty()) variant.partner += "-debug";
  if (!variant.based_on.empty()) variant.based_on += "-debug";
  variant.as_written = false;
  variant.on_request = true;
}

}  // namespace

void add_variant(const Workload& description, const Variant& variant, const Origin& origin,
                 Typed typed) {
  RegisteredWorkload& workload = workload_of(description, typed, origin.build);
  RegisteredVariant added{variant, origin.impl, origin.build != Build::optimised, {}, origin.file};
  if (added.name.empty()) added.name = name_of_function(origin.function);
  if (origin.build == Build::debug_copy) mark_as_debug_copy(added);

  added.prepare.fill(refusal<Work>("this variant", typed.begin()->type));
  for (const TypedVariant& one : typed) {
    const std::size_t type = index_of(one.type);
    added.prepare.at(type) = one.prepare;
    added.functions.at(type) = one.function;
    workload.bind.at(type) = one.bind;
    workload.variants.front().prepare.at(type) = one.prepare_reference;
  }
  const bool has_both = problem_of(workload, Type::f32) && problem_of(workload, Type::f64);
  workload.types = has_both ? description.types : std::vector{typed.begin()->type};
  workload.variants.push_back(std::move(added));
}

}  // namespace detail
}  // namespace study
