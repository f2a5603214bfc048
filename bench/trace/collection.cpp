#include "bench/trace/collection.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/results/packing.hpp"
#include "bench/trace/kernel_names.hpp"
#include "bench/trace/other_nodes.hpp"
#include "bench/trace/running_numbers.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

bool did_nothing(const ProcessPart& part) {
  const Process& process = part.process;
  return process.kokkos_version.empty() && process.gpu.name.empty() && process.problem.empty() &&
         process.work.kernels.empty();
}

bool is_still_running(const ProcessPart& part) {
  return !part.process.complete && kill(part.process.pid, 0) == 0;
}

std::vector<fs::path> files_in(const fs::path& folder, const char* extension) {
  std::vector<fs::path> files;
  std::error_code removed;  // by a program that clears its working folder
  for (const auto& file : fs::directory_iterator(folder, removed)) {
    if (file.path().extension() == extension) files.push_back(file.path());
  }
  return files;
}

template <class T>
std::vector<T> read_all(const fs::path& folder, const char* extension) {
  return mapped(files_in(folder, extension),
                [](const fs::path& file) { return Unpacker(read_file(file)).next<T>(); });
}

}  // namespace

void require_no_other_tool(const Names& words) {
  constexpr auto reason = "a process can have only one such tool, and the trace needs to be it";
  for (const std::string variable :
       {"KOKKOS_TOOLS_LIBS", "KOKKOS_PROFILE_LIBRARY", "CUDA_INJECTION64_PATH",
        "NV_COMPUTE_PROFILER_PERFWORKS_DIR"}) {
    const char* value = std::getenv(variable.c_str());
    const auto sets_it = [&](const std::string& word) { return word.starts_with(variable + "="); };
    if ((value != nullptr && *value != '\0') || std::ranges::any_of(words, sets_it))
      throw BadInput("{} loads a tool or profiler already; unset it, since {}", variable, reason);
  }
  for (const std::string& word : words) {
    if (word.starts_with("--kokkos-tools-lib"))
      throw BadInput("{} loads a Kokkos tool; leave it out, since {}", split(word, "=")[0], reason);
  }
  const std::string program = fs::path(words.at(0)).filename();
  if (contains(Names{"nsys", "ncu", "nvprof", "compute-sanitizer"}, program))
    throw BadInput("{} is a profiler; trace the program without it, since {}", program, reason);
}

Collection::Collection(fs::path collector, const fs::path& parent, const Orders& orders)
    : collector_(std::move(collector)), folder_(parent), records_(orders.records) {
  folder_.give_orders(orders);
}

Variables Collection::variables(bool for_cuda, bool for_kokkos) const {
  Variables variables{{parts_folder_variable, folder()}};
  if (for_cuda) variables["CUDA_INJECTION64_PATH"] = collector_;
  if (for_kokkos) variables["KOKKOS_TOOLS_LIBS"] = collector_;
  if (records_) variables["NVTX_INJECTION64_PATH"] = collector_;
  return for_all_nodes(variables);
}

std::optional<double> Collection::step_us() const {
  const auto times = read_all<double>(folder(), step_time_extension);
  return times.empty() ? std::nullopt : std::optional(std::ranges::max(times));
}

bool Collection::has_parts() const { return !files_in(folder(), part_extension).empty(); }

bool Collection::has_a_failure() const {
  return std::ranges::any_of(read_all<int>(folder(), status_extension),
                             [](int status) { return status != 0; });
}

std::vector<ProcessPart> Collection::gather() const {
  using namespace std::chrono_literals;
  auto parts = gather_so_far();
  // A wrapper script may end on Ctrl-C while the program that it started is still saving.
  for (int tries = 0; tries < 10 && std::ranges::any_of(parts, is_still_running); ++tries) {
    parts.clear();
    std::this_thread::sleep_for(100ms);
    parts = gather_so_far();
  }
  return parts;
}

std::vector<ProcessPart> Collection::gather_so_far() const {
  auto parts = read_all<ProcessPart>(folder(), part_extension);
  std::erase_if(parts, did_nothing);
  std::ranges::sort(parts, {}, [](const ProcessPart& part) {
    return std::pair(part.process.rank, part.process.started_s);
  });
  for (ProcessPart& part : parts) {
    if (part.process.ranks == uncounted_ranks) part.process.ranks = parts.back().process.rank + 1;
    fold_running_numbers(part);
  }
  name_kernels(parts);
  return parts;
}

}  // namespace study
