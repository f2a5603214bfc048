// Workloads and variants register themselves, so that a new one edits no list.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "common/launch.hpp"
#include "common/problem.hpp"

namespace study {

// A setting of the problem besides its size, such as the particles in a cell. --param sweeps it.
struct Parameter {
  std::string name{};  // letters, digits, '-' and '_'
  std::string summary{};
  std::vector<Index> defaults{};  // each is run unless --param gives others
};

// What a problem's describe() returns.
struct Workload {
  std::string name{};
  std::string title{};  // a few plain words, for a reader who does not know the name
  std::string summary{};
  std::string size_format = "N";  // the extents' names, joined by 'x'
  std::vector<Extents> gpu_sizes{};
  std::vector<Extents> host_sizes{};
  std::vector<Type> types{Type::f32};  // run by default; a problem of one type runs that one
  std::vector<std::string> inputs{};   // kinds of data, each run by default
  bool takes_matrix = false;           // from --matrix
  Ceiling ceiling = Ceiling::copy;     // the measured peak that its bandwidth is compared with
  bool compute_bound = false;          // tables show FLOP/s too
  bool counts_launches = false;        // its size is so many launches; tables show the time of one
  std::vector<Parameter> parameters{};
  Form form = Form::none;
  std::vector<DeclaredRule> rules{};  // with none, each small variation of the first port is one
  // The Kokkos variant that does what the textbook kernel does, if the first port does otherwise.
  std::string faithful_port{};
};

// What a variant's registration says about it.
struct Variant {
  std::string name{};  // by default the function's, with '-' for '_'
  std::string summary{};
  // The line that `explain` tells a user to write, if it is not to be that of the policy that ran.
  // {x}, {y} and {z} stand for the block's sides, and {threads} for its threads.
  std::string policy{};
  std::vector<Block> blocks{};  // the default sweep; none when the variant picks its own shape
  std::string twin{};           // the native variant with the same algorithm
  bool as_written = false;      // a first port: the textbook kernel, or Kokkos's defaults
  bool teams = false;           // blocks are Kokkos teams, which on the host are a few threads
  bool all_steps = false;       // its work runs every step; otherwise the harness repeats it
  bool fuses_steps = false;     // its steps share data on chip, so it may pass the ceiling
  bool on_request = false;      // runs only when --variant names it
  std::string based_on{};       // the variant of its own model that it changes in one small way
  bool control = true;          // false if no plain kernel can take its launches' place
  // With no twin: the native variant that does the same as a CUDA programmer would write it.
  std::string partner{};
  // What a native variant uses that Kokkos has no call for, as a noun: "tensor cores".
  std::string feature{};
  std::string way_back{};  // how a Kokkos program can have it too, in the imperative
};

// A problem on one set of buffers, with its type hidden from the harness.
struct BoundProblem {
  std::array<std::shared_ptr<const void>, 2> steps;  // for even and odd steps, often the same
  std::function<void()> solve_reference;
};

struct RegisteredVariant : Variant {
  Impl impl{};
  bool debug_build = false;
  std::array<std::function<Work(const void* problem, const Launch&)>, 2> prepare{};  // by Type
  const char* file = "";                  // as the compiler named it
  std::array<void (*)(), 2> functions{};  // by Type: the user's own, where its address is known
};

struct RegisteredWorkload : Workload {
  std::array<std::function<BoundProblem(Setup&)>, 2> bind{};  // by Type
  std::deque<RegisteredVariant> variants{};
};

std::deque<RegisteredWorkload>& workloads();

namespace detail {

enum class Build : std::uint8_t { optimised, debug, debug_copy };

// How the including file is compiled. It differs between files, so each registration passes it on.
#if defined(STUDY_DEBUG_COPY)
constexpr Build this_build = Build::debug_copy;
#elif defined(__CUDACC_DEBUG__) || !defined(__OPTIMIZE__)
constexpr Build this_build = Build::debug;
#else
constexpr Build this_build = Build::optimised;
#endif

// Such a problem swaps its buffers between steps, and its solve() runs them all.
template <class Problem>
concept Stepped = requires(const Problem& problem) {
  problem.next_step();
};

template <class Problem>
BoundProblem bind(Setup& setup) {
  const auto even = std::make_shared<const Problem>(setup);
  auto odd = even;
  if constexpr (Stepped<Problem>) {
    odd = std::make_shared<const Problem>(even->next_step());
  }
  return {{even, odd}, [even] { solve_in_wider_precision(*even); }};
}

template <class Problem>
auto hide_type(Work (*prepare)(const Problem&, const Launch&)) {
  return [prepare](const void* problem, const Launch& launch) {
    return prepare(*static_cast<const Problem*>(problem), launch);
  };
}

template <class Problem>
Work solve_on_host(const Problem& problem, const Launch& /*launch*/) {
  return [problem] { problem.template solve<typename Problem::Value>(); };
}

// A problem and one variant of it, for one element type.
struct TypedVariant {
  Type type;
  BoundProblem (*bind)(Setup&);  // its address also tells one problem from another
  std::function<Work(const void* problem, const Launch&)> prepare;
  std::function<Work(const void* problem, const Launch&)> prepare_reference;
  bool stepped;
  void (*function)();
};

template <class Problem>
using Prepare = Work (*)(const Problem&, const Launch&);

// `point_at` sets a pointer to the function that `prepare` calls, if that has exactly this type.
template <class Problem, class PointAt = std::nullptr_t>
TypedVariant typed_variant(Type type, Prepare<Problem> prepare, const PointAt& point_at = {}) {
  Prepare<Problem> function = prepare;
  if constexpr (std::is_invocable_v<PointAt, Prepare<Problem>*>) point_at(&function);
  return {type,
          bind<Problem>,
          hide_type(prepare),
          hide_type(solve_on_host<Problem>),
          Stepped<Problem>,
          reinterpret_cast<void (*)()>(function)};
}

// Where a variant is registered.
struct Origin {
  Impl impl;
  Build build;
  const char* file;
  std::string_view function{};  // as it was written there
};

// Adds the variant, and its workload if that is new. A type without a TypedVariant is Unsupported.
void add_variant(const Workload& description, const Variant& variant, const Origin& origin,
                 std::initializer_list<TypedVariant> typed);

// For a problem that is a template of its element type.
template <template <class> class Problem, class Call, class PointAt>
bool register_variant(const Origin& origin, const Call& prepare, const PointAt& point_at,
                      const Variant& variant) {
  add_variant(Problem<float>::describe(), variant, origin,
              {typed_variant<Problem<float>>(Type::f32, prepare, point_at),
               typed_variant<Problem<double>>(Type::f64, prepare, point_at)});
  return true;
}

// For a problem of one element type.
template <class Problem, class Call, class PointAt>
bool register_variant(const Origin& origin, const Call& prepare, const PointAt& point_at,
                      const Variant& variant) {
  constexpr bool is_f32 = std::is_same_v<typename Problem::Value, float>;
  static_assert(is_f32 || std::is_same_v<typename Problem::Value, double>,
                "a problem's Value is float or double, whatever its buffers hold");
  add_variant(Problem::describe(), variant, origin,
              {typed_variant<Problem>(is_f32 ? Type::f32 : Type::f64, prepare, point_at)});
  return true;
}

}  // namespace detail

// Registers a list of variants, each with its function for float and for double.
template <template <class> class Problem>
struct Variants {
  struct Entry {
    Variant variant;
    Work (*f32)(const Problem<float>&, const Launch&);
    Work (*f64)(const Problem<double>&, const Launch&);
  };

  Variants(Impl impl, std::initializer_list<Entry> entries,
           detail::Build build = detail::this_build, const char* file = __builtin_FILE()) {
    for (const Entry& entry : entries) {
      detail::add_variant(Problem<float>::describe(), entry.variant, {impl, build, file},
                          {detail::typed_variant(Type::f32, entry.f32),
                           detail::typed_variant(Type::f64, entry.f64)});
    }
  }
};

}  // namespace study

// STUDY_NATIVE_VARIANT(Problem, function, fields of Variant...); registers the function above it:
//
//   STUDY_NATIVE_VARIANT(VecAdd, textbook, .blocks = linear_blocks(), .as_written = true);
//
// Problem is a template of the element type, or a class. Variants are listed in the order written.
#define STUDY_NATIVE_VARIANT(...) STUDY_DETAIL_VARIANT(native, __VA_ARGS__)
#define STUDY_KOKKOS_VARIANT(...) STUDY_DETAIL_VARIANT(kokkos, __VA_ARGS__)
#define STUDY_VENDOR_VARIANT(...) STUDY_DETAIL_VARIANT(vendor, __VA_ARGS__)

// The lambda only calls the function, since nvcc allows no device lambda inside a generic one.
#define STUDY_DETAIL_VARIANT(impl, Problem, function, ...)                                      \
  [[maybe_unused]] const bool STUDY_DETAIL_NUMBERED(study_variant_, __COUNTER__) =              \
      ::study::detail::register_variant<Problem>(                                               \
          {::study::Impl::impl, ::study::detail::this_build, __FILE__, #function},              \
          [](const auto& study_problem, const ::study::Launch& study_launch) -> ::study::Work { \
            return (function)(study_problem, study_launch);                                     \
          },                                                                                    \
          [](auto* study_pointer) -> decltype(void(*study_pointer = (function))) {              \
            *study_pointer = (function);                                                        \
          },                                                                                    \
          ::study::Variant{__VA_ARGS__})
#define STUDY_DETAIL_NUMBERED(prefix, number) STUDY_DETAIL_JOINED(prefix, number)
#define STUDY_DETAIL_JOINED(prefix, number) prefix##number
