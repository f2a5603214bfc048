#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/plan.hpp"

namespace study {
namespace {

Names variants_of(const RegisteredWorkload& workload, Impl impl) {
  Names names;
  for (const auto& variant : workload.variants) {
    if (variant.impl == impl) names.push_back(variant.name);
  }
  return names;
}

bool is_repeated(Names& seen, const std::string& name) {
  seen.push_back(lower(name));
  return std::ranges::count(seen, seen.back()) > 1;
}

void check_description(const Workload& workload) {
  const std::size_t rank = split(workload.size_format, "x").size();
  for (const auto* sizes : {&workload.gpu_sizes, &workload.host_sizes}) {
    if (sizes->empty() ||
        std::ranges::any_of(*sizes, [&](auto& size) { return size.size() != rank; }))
      throw BadInput("describe() must give gpu_sizes and host_sizes of the form {}",
                     workload.size_format);
  }
  for (Names seen; const auto& [name, summary, defaults] : workload.parameters) {
    const bool is_word =
        !name.empty() && shell_quoted(name) == name && name.find(',') == std::string::npos;
    if (!is_word || is_repeated(seen, name) || defaults.empty() || std::ranges::min(defaults) < 0)
      throw BadInput(
          "the parameter '{}' needs a name of its own, without spaces, commas or =, "
          "and defaults of 0 or more",
          name);
  }
  if (workload.form == Form::short_launch && !workload.counts_launches)
    throw BadInput("the form short_launch needs counts_launches");
}

void check_variants(const RegisteredWorkload& workload) {
  const Names native = variants_of(workload, Impl::native);
  for (Names seen; const auto& variant : workload.variants) {
    const std::string name = fmt::format("{} variant '{}'", name_of(variant.impl), variant.name);
    if (is_repeated(seen, name)) throw BadInput("it has the {} twice", name);
    for (const auto& other : workload.variants) {
      if (variant.impl == Impl::kokkos && other.impl == Impl::native &&
          variant.functions == other.functions)
        throw BadInput(
            "Kokkos's '{}' and native's '{}' are one function to the linker; put each "
            "in an unnamed namespace",
            variant.name, other.name);
    }
    for (const auto& [role, named] :
         {std::pair{"twin", variant.twin}, {"partner", variant.partner}}) {
      if (!named.empty() && !native.empty() && !contains(native, named))
        throw BadInput("the {} of '{}' is '{}', but the native variants are {}", role, variant.name,
                       named, listed(native, 20));
    }
    if (!variant.based_on.empty() &&
        (variant.based_on == variant.name ||
         !contains(variants_of(workload, variant.impl), variant.based_on)))
      throw BadInput("'{}' is based on '{}', which is no other {} variant", variant.name,
                     variant.based_on, name_of(variant.impl));
  }
}

void check_rule(const DeclaredRule& rule, const Names& kokkos) {
  if (kokkos.empty() || (rule.may_be_absent && !contains(kokkos, rule.after))) return;
  if (rule.advice.empty() || rule.before == rule.after || !contains(kokkos, rule.before) ||
      !contains(kokkos, rule.after))
    throw BadInput(
        "the rule '{}' from '{}' to '{}' needs its advice and two Kokkos variants; those are {}",
        rule.advice, rule.before, rule.after, listed(kokkos, 20));
  if (rule.example.empty()) return;
  auto files = workload_sources();
  append(files, rule_examples());
  for (const char* side : {"before", "after"}) {
    if (std::ranges::all_of(
            files, [&](auto& file) { return marked_lines(file.text, rule.example, side).empty(); }))
      throw BadInput("the rule '{}' needs code between '// [{} {}]' and '// [end]'", rule.advice,
                     rule.example, side);
  }
}

void check_faithful_port(const RegisteredWorkload& workload) {
  const Names kokkos = variants_of(workload, Impl::kokkos);
  if (kokkos.empty() || workload.faithful_port.empty()) return;
  if (!contains(kokkos, workload.faithful_port))
    throw BadInput("the faithful port '{}' is no Kokkos variant; those are {}",
                   workload.faithful_port, listed(kokkos, 20));
}

}  // namespace

void check_registration(const RegisteredWorkload& workload) {
  with_place(workload.name, [&] {
    check_description(workload);
    check_variants(workload);
    for (const auto& rule : workload.rules) check_rule(rule, variants_of(workload, Impl::kokkos));
    check_faithful_port(workload);
  });
}

}  // namespace study
