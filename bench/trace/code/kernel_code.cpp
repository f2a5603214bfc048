#include "bench/trace/code/kernel_code.hpp"

#include <set>

#include "bench/base/ending.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/trace/code/array_use.hpp"
#include "bench/trace/code/cubin.hpp"
#include "bench/trace/code/source_lines.hpp"
#include "bench/trace/loop/amounts.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;
using Listings = std::map<std::string, Listing>;

// A module takes about half a second to disassemble. The limit is on the time of a kernel and not
// on its share, since a long set-up would otherwise hide the kernels of the loop.
std::set<std::string> symbols_worth_reading(const std::vector<ProcessPart>& parts) {
  constexpr double least_us = 200;
  constexpr std::size_t most = 200;
  std::map<std::string, double> times;
  for (const ProcessPart& part : parts) {
    for (const Kernel& kernel : work_between(part, 0, last_position).kernels) {
      if (kernel.on_gpu && kernel.author == Author::user && kernel.total_us >= least_us)
        times[kernel.symbol] += kernel.total_us;
    }
  }
  std::vector<std::pair<std::string, double>> largest(times.begin(), times.end());
  std::ranges::sort(largest, std::greater{}, [](const auto& each) { return each.second; });
  std::set<std::string> symbols;
  for (const auto& [symbol, time_us] : at_most(most, largest)) symbols.insert(symbol);
  return symbols;
}

void disassemble(const ProgramRunner& runner, const fs::path& folder, std::set<std::string> wanted,
                 Listings& listings) {
  std::error_code removed;
  for (const auto& file : fs::directory_iterator(folder, removed)) {
    if (file.path().extension() != code_extension) continue;
    Names indices;
    for (const auto& [symbol, index] : functions_in(read_file(file.path()))) {
      if (wanted.erase(symbol.substr(0, longest_text)) > 0)
        indices.push_back(std::to_string(index));
    }
    if (indices.empty()) continue;
    const auto [ended, text] = runner.output_of(
        {{"nvdisasm", "-c", "-gi", "-ndf", "-fun", join(indices, ","), file.path()}});
    if (!ended.is_a_time())
      throw std::runtime_error("nvdisasm failed" + aside(without_folders(last_words(text))));
    for (auto& [symbol, listing] : read_listings(text))
      listings[symbol.substr(0, longest_text)] = std::move(listing);
  }
}

std::vector<LaunchArguments> launches_without_source(
    const std::vector<ProcessPart>& parts, std::set<std::string> symbols,
    const std::map<std::string, std::string>& sources) {
  std::vector<LaunchArguments> launches;
  for (const ProcessPart& part : parts) {
    for (const LaunchArguments& each : part.arguments) {
      if (!sources.contains(each.symbol) && symbols.erase(each.symbol) > 0)
        launches.push_back(each);
    }
  }
  return launches;
}

// The ranks of a job mostly launch a kernel alike, and one walk through its code serves them all.
using Walks = std::map<std::tuple<std::string, Block, Block, double>,
                       std::pair<std::optional<ArrayUse>, Instructions>>;

void describe_shapes(Kernel& kernel, const ProcessPart& part, const Listings& listings,
                     Walks& walks) {
  const auto listing = listings.find(kernel.symbol);
  for (KernelShape& shape : kernel.shapes) {
    const auto arguments = std::ranges::find_if(part.arguments, [&](const LaunchArguments& each) {
      return each.blocks == shape.launch.grid.threads() && each.symbol == kernel.symbol;
    });
    if (arguments == part.arguments.end()) continue;
    shape.reached_bytes = reached_bytes(*arguments);
    shape.scratch_bytes = scratch_bytes(*arguments);
    if (listing == listings.end()) continue;
    const auto [walk, is_new] = walks.try_emplace(
        {kernel.symbol, shape.launch.grid, shape.launch.block, shape.reached_bytes});
    if (is_new) {
      const auto accesses = without_kokkos_own(
          accesses_in(listing->second, *arguments, shape.launch.block), *arguments);
      walk->second = {array_use(accesses, *arguments, shape.launch.block),
                      count_instructions(listing->second, accesses)};
    }
    std::tie(shape.arrays, kernel.instructions) = walk->second;
  }
}

}  // namespace

void read_kernel_arguments(std::vector<ProcessPart>& parts) {
  for (Walks walks; ProcessPart & part : parts) {
    for (Kernel& kernel : part.process.work.kernels) describe_shapes(kernel, part, {}, walks);
  }
}

std::string read_kernel_code(const ProgramRunner& runner, const fs::path& folder,
                             std::vector<ProcessPart>& parts) {
  const std::set<std::string> symbols = symbols_worth_reading(parts);
  Listings listings;
  std::string problem;
  try {
    disassemble(runner, folder, symbols, listings);
  } catch (const BadInput&) {
    problem = "the CUDA toolkit's nvdisasm is not on PATH";
  } catch (const std::exception& error) {
    problem = error.what();
  }
  std::map<std::string, std::string> sources;
  for (const auto& [symbol, listing] : listings) {
    if (!listing.source.empty()) sources[symbol] = listing.source;
  }
  sources.merge(lines_of_launches(runner, launches_without_source(parts, symbols, sources)));
  for (Walks walks; ProcessPart & part : parts) {
    for (Kernel& kernel : part.process.work.kernels) {
      if (sources.contains(kernel.symbol)) kernel.source = sources.at(kernel.symbol);
      describe_shapes(kernel, part, listings, walks);
    }
  }
  return problem;
}

}  // namespace study
