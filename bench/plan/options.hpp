// What the user asked for, already parsed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"
#include "common/registry.hpp"

namespace study {

using ParamLists = std::map<std::string, std::vector<Index>>;

// The words that --size takes in the place of a list.
enum class Sizing : std::uint8_t { given, survey, beyond_cache };

// What to run. An empty list means each workload's own default.
struct Selection {
  std::vector<Impl> impls{Impl::native, Impl::kokkos};
  std::vector<const RegisteredWorkload*> kernels{};
  Names variants{};
  std::vector<Extents> sizes{};
  Sizing sizing = Sizing::given;
  std::vector<Block> blocks{};
  std::vector<Type> types{};
  int steps = 1;
  Names inputs{};
  std::string matrix_path{};
  ParamLists params{};
  std::vector<Memory> memories{Memory::device};
  std::vector<Timer> timers{Timer::events};
  std::vector<Cache> caches{Cache::cold};
  bool transfers = false;
};

// How to run it, and where the results go.
struct Settings {
  int rounds = 12;
  std::uint64_t seed = 1;
  double margin_percent = 2;
  std::size_t guard_bytes = 4096;
  bool verify_only = false;
  bool counters = false;
  bool dry_run = false;
  std::optional<Backend> backend{};
  std::optional<int> device{};
  std::string out{};
  std::string gbench_out{};
  bool keep_source = true;
  std::string note{};

  double timeout_seconds = 300;
  bool resume = false;
  bool other_card = false;
  bool profile = false;
  Names kokkos_flags{};

  Shard shard{};
  int launched_ranks = 1;  // how many processes mpirun or srun started with these options
  int gpu_slot = 0;        // picks the GPU when --device does not
};

}  // namespace study
