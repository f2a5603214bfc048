// Workloads and variants register themselves, so that a new one edits no list.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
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

struct Workload {
  std::string name{};
  std::string summary{};
  std::string size_format = "N";  // the extents' names, joined by 'x'
  std::vector<Extents> gpu_sizes{};
  std::vector<Extents> host_sizes{};
  std::vector<Type> types{Type::f32};
  std::vector<std::string> inputs{};  // kinds of data, each run by default
  bool takes_matrix = false;          // from --matrix
  Ceiling ceiling = Ceiling::copy;    // what its bandwidth is a share of
  bool compute_bound = false;         // tables show FLOP/s too
  bool counts_launches = false;       // its size is so many launches; tables show the time of one
  std::vector<Parameter> parameters{};
};

struct Variant {
  std::string name{};
  std::string summary{};
  // The line that `explain` tells a user to write. {x}, {y} and {z} stand for the block's sides,
  // and {threads} for its threads. A variant of `teams` has a plain TeamPolicy by default.
  std::string policy{};
  std::vector<Block> blocks{};  // the default sweep; none when the variant picks its own shape
  std::string twin{};           // the native variant with the same algorithm
  bool as_written = false;      // a first port: the textbook kernel, or Kokkos's defaults
  bool teams = false;           // blocks are Kokkos teams, which on the host are a few threads
  bool all_steps = false;       // its work runs every step; otherwise the harness repeats it
  bool fuses_steps = false;     // steps skip memory, so its rate may pass the ceiling
  bool on_request = false;      // runs only when --variant names it
};

// A problem on one set of buffers, with its type hidden from the harness.
struct BoundProblem {
  std::array<std::shared_ptr<const void>, 2> steps;  // even and odd; the same unless it swaps
  std::function<void()> solve_reference;
};

struct RegisteredVariant : Variant {
  Impl impl{};
  bool debug_build = false;
  std::array<std::function<Work(const void* problem, const Launch&)>, 2> prepare{};  // by Type
  const char* file = "";  // as the compiler named it
};

struct RegisteredWorkload : Workload {
  std::array<std::function<BoundProblem(Setup&)>, 2> bind{};  // by Type
  std::deque<RegisteredVariant> variants{};
};

std::deque<RegisteredWorkload>& workloads();

namespace detail {

enum class Build : std::uint8_t { optimised, debug, debug_copy };

// Differs between files, so it is read at the point of registration.
#if defined(STUDY_DEBUG_COPY)
constexpr Build this_build = Build::debug_copy;
#elif defined(__CUDACC_DEBUG__) || !defined(__OPTIMIZE__)
constexpr Build this_build = Build::debug;
#else
constexpr Build this_build = Build::optimised;
#endif

void add_variant(RegisteredWorkload& workload, RegisteredVariant variant, Build build);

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
  return {{even, odd}, [even] { even->template solve<Wider<typename Problem::Value>>(); }};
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

template <template <class> class Problem>
RegisteredWorkload& add_workload(Build build) {
  auto& workload = workloads().emplace_back(RegisteredWorkload{
      Problem<float>::describe(), {bind<Problem<float>>, bind<Problem<double>>}});
  const Variant host{.name = "reference",
                     .summary = "the reference loop, on the CPU",
                     .all_steps = Stepped<Problem<float>>};
  const auto f32 = hide_type(solve_on_host<Problem<float>>);
  const auto f64 = hide_type(solve_on_host<Problem<double>>);
  add_variant(workload, {host, Impl::host, false, {f32, f64}},
              build == Build::debug_copy ? Build::optimised : build);
  return workload;
}

template <template <class> class Problem>
RegisteredWorkload& workload_of(Build build) {
  static RegisteredWorkload& workload = add_workload<Problem>(build);
  return workload;
}

}  // namespace detail

// One of these at the end of a file registers its variants, and their workload.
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
      detail::add_variant(detail::workload_of<Problem>(build),
                          {entry.variant,
                           impl,
                           false,
                           {detail::hide_type(entry.f32), detail::hide_type(entry.f64)},
                           file},
                          build);
    }
  }
};

}  // namespace study
