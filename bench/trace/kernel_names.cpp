#include "bench/trace/kernel_names.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t longest_name = 200;
constexpr std::size_t longest_template_arguments = 32;
constexpr auto npos = std::string::npos;

// The text itself if it is no mangled name.
std::string demangled(const std::string& text) {
  const std::unique_ptr<char, decltype(&std::free)> plain(
      abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : text;
}

// Takes a last group such as "(int, f(x))" off the text, and returns it.
std::string_view take_group(std::string_view& text, char open, char close) {
  if (!text.ends_with(close)) return {};
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += text[at] == close ? 1 : text[at] == open ? -1 : 0;
    if (depth == 0) return std::exchange(text, text.substr(0, at)).substr(at);
  }
  return {};
}

// "f<int>" for a text that ends in "void a::f<int>(float) const".
std::string last_function_in(std::string_view text) {
  if (text.ends_with(" const")) text.remove_suffix(6);
  take_group(text, '(', ')');
  const std::string_view arguments = take_group(text, '<', '>');
  if (text.ends_with("::operator()")) return last_function_in(text.substr(0, text.size() - 12));
  const auto before = text.find_last_of(" :<(,&*");
  return fmt::format("{}{}", text.substr(before == npos ? 0 : before + 1),
                     arguments.size() <= longest_template_arguments ? arguments : "");
}

std::string numbered_lambda(const std::string& function, std::string_view number) {
  return trim(fmt::format("{} lambda {}", function, number));
}

// The arguments of the template whose '<' comes just before the text.
Names template_arguments_at(std::string_view text) {
  Names arguments(1);
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
    if (depth < 0) break;
    if (c == ',' && depth == 0) {
      arguments.emplace_back();
    } else {
      arguments.back() += c;
    }
  }
  return arguments;
}

// nvcc's host code wraps a lambda as __nv_dl_tag<TYPE, FUNCTION, NUMBER>. Compilers print the
// function as f, &f or &(f(int)), and the number as 2 or 2u.
std::string wrapped_lambda_in(std::string_view text) {
  constexpr std::string_view tag = "__nv_dl_tag<";
  const auto at = text.find(tag);
  if (at == npos) return "";
  const Names arguments = template_arguments_at(text.substr(at + tag.size()));
  if (arguments.size() < 3) return "";
  std::string_view function = arguments[1];
  function.remove_prefix(std::min(function.size(), function.find_first_not_of(" &")));
  if (function.starts_with('(') && function.ends_with(')'))
    function = function.substr(1, function.size() - 2);
  return numbered_lambda(last_function_in(function), trim(split(arguments[2], "u").at(0)));
}

// Empty if the type or symbol holds no lambda.
std::string lambda_in(const std::string& text) {
  if (std::string wrapped = wrapped_lambda_in(text); !wrapped.empty()) return wrapped;
  const auto at = std::min({text.find("::{lambda"), text.find("::<lambda"), text.find("::(lambda"),
                            text.find("::(anonymous class)")});
  if (at == npos) return "";
  const auto mark = text.find(")#", at);
  const std::string number =
      mark == npos ? "" : text.substr(mark + 2, text.find('}', mark) - mark - 2);
  return numbered_lambda(last_function_in(std::string_view(text).substr(0, at)), number);
}

// Kokkos labels an unlabelled kernel with its functor's type, which some compilers leave mangled.
std::string label_as_type(const std::string& label) {
  const bool may_be_mangled = label.size() > 4 && (label[0] == 'N' || label[0] == 'Z' ||
                                                   std::isdigit(label[0] & 0x7f) != 0);
  if (!may_be_mangled) return label;
  Names functor_and_tag = split(label, "/");
  if (demangled(functor_and_tag[0]) == functor_and_tag[0]) return label;
  for (std::string& type : functor_and_tag) type = demangled(type);
  return join(functor_and_tag, "/");
}

bool is_of_a_library(const std::string& label, const std::string& symbol) {
  const auto mentions = [&](const char* word) { return symbol.find(word) != npos; };
  const auto marks = {"cublas", "cusparse", "cusolver", "cudnn",   "curand", "cutlass", "nccl",
                      "_xmma_", "nvjet_",   "_sgemm_",  "_dgemm_", "gemv2",  "_fft",    "_ZN3cub"};
  return label.starts_with("Kokkos::") ||
         (std::ranges::any_of(marks, mentions) && !mentions("cuda_parallel_launch"));
}

// The functor that a kernel of Kokkos's runs, with its pattern. Empty for any other kernel.
std::pair<std::string, std::string> pattern_and_functor(const std::string& function) {
  for (const auto& [wrapper, pattern] :
       {std::pair{"Kokkos::Impl::ParallelFor<", "parallel_for"},
        {"Kokkos::Impl::CombinedFunctorReducer<", "parallel_reduce"},
        {"Kokkos::Impl::ParallelScan<", "parallel_scan"},
        {"Kokkos::Impl::ParallelScanWithTotal<", "parallel_scan"},
        {"study::detail::RangeThread<", "plain"},
        {"study::detail::TileThread<", "plain"},
        {"study::detail::TeamThread<", "plain"}}) {
    const auto at = function.find(wrapper);
    if (at == npos) continue;
    const auto arguments = std::string_view(function).substr(at + std::strlen(wrapper));
    return {pattern, trim(template_arguments_at(arguments).front())};
  }
  return {};
}

// What its label and symbol say of it.
void describe(Kernel& kernel) {
  if (kernel.author == Author::user && is_of_a_library(kernel.name, kernel.symbol))
    kernel.author = Author::library;
  if (const Policy policy = policy_in_symbol(kernel.symbol); policy.pattern != Pattern::none)
    kernel.policy = policy;
}

}  // namespace

std::string readable_name(const std::string& label, const std::string& symbol) {
  const std::string type = label_as_type(label);
  const std::string lambda = lambda_in(type);
  if (!label.empty() && lambda.empty()) return shortened(type, longest_name);
  const std::string function = symbol.starts_with("_Z") ? demangled(symbol) : symbol;
  // The symbol comes first, since not every compiler's type has the lambda's number.
  for (const std::string& name :
       {lambda_in(function), lambda, last_function_in(function), function}) {
    if (!name.empty()) return shortened(name, longest_name);
  }
  return "(unnamed)";
}

std::string name_of_symbol(const std::string& symbol) {
  const auto [pattern, functor] = pattern_and_functor(demangled(symbol));
  if (pattern.empty()) return readable_name("", symbol);
  const std::string lambda = lambda_in(functor);
  return shortened(
      fmt::format("{} {}", pattern, lambda.empty() ? last_function_in(functor) : lambda),
      longest_name);
}

std::string enclosing_function(const std::string& symbol) {
  const std::string function = demangled(symbol);
  if (const std::string lambda = lambda_in(function); !lambda.empty())
    return shortened(lambda.substr(0, lambda.rfind(" lambda")), longest_name) + "()";
  const std::string functor = pattern_and_functor(function).second;
  return shortened(last_function_in(functor.empty() ? function : functor), longest_name) +
         (functor.empty() ? "()" : "::operator()");
}

void name_kernels(std::vector<ProcessPart>& parts) {
  std::map<std::pair<std::string, std::string>, std::string> names;
  std::set<std::string> taken;
  for (ProcessPart& part : parts) {
    auto& [activity, kernels, operations, regions] = part.process.work;
    for (Kernel& kernel : kernels) {
      describe(kernel);
      if (kernel.on_gpu && kernel.author == Author::user)
        kernel.source = enclosing_function(kernel.symbol);
      auto [found, is_new] = names.try_emplace({kernel.name, kernel.symbol});
      if (is_new) {
        const std::string name = readable_name(found->first.first, found->first.second);
        found->second = name;
        for (int number = 2; !taken.insert(found->second).second; ++number)
          found->second = fmt::format("{} #{}", name, number);
      }
      kernel.name = found->second;
    }
    for (std::size_t i = 0; i < operations.size(); ++i) {
      const std::uint32_t before = part.kernels_before.at(i);
      if (before != no_entry) operations[i].after = kernels.at(before).name;
    }
  }
}

}  // namespace study
