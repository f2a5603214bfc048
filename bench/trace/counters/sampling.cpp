#include "bench/trace/counters/sampling.hpp"

#include <fmt/ranges.h>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "bench/trace/part.hpp"

namespace study {
namespace {

// A launch takes the profiler some tenths of a second, and all symbols must fit in one word of a
// command.
constexpr double least_share = 0.01;
constexpr std::size_t most_kernels = 30;
constexpr std::size_t most_kernels_drawn_twice = most_kernels / 2;

// A phase's kernels leave their symbols to the whole run's.
std::map<std::string, std::string> symbols_by_name(const Process& process) {
  std::map<std::string, std::string> symbols;
  for (const Kernel& kernel : process.work.kernels) symbols[kernel.name] = kernel.symbol;
  return symbols;
}

// Those of the kernel's main shape, if any were drawn.
std::optional<Counters> mean_launch(const Kernel& kernel, std::vector<CountedLaunch> launches) {
  const KernelShape* shape = main_shape(kernel);
  const auto alike = all_where(launches, [&](const CountedLaunch& each) {
    return shape != nullptr && each.grid == shape->launch.grid && each.block == shape->launch.block;
  });
  if (!alike.empty()) launches = alike;
  if (launches.empty()) return std::nullopt;
  return weighted_sum(mapped(launches, [&](const CountedLaunch& each) {
    return std::pair(each.counters, 1 / static_cast<double>(launches.size()));
  }));
}

}  // namespace

Names Sampling::profiler_options() const {
  Names patterns;
  Index launches = 0;
  for (const auto& [symbol, own] : kernels) {
    patterns.push_back(replaced(symbol, "$", "\\$") + (symbol.size() < longest_text ? "" : ".*"));
    launches += std::distance(numbers.begin(), numbers.upper_bound(own.in_all));
  }
  return {"--kernel-name-base=mangled",
          fmt::format("--kernel-id=::regex:^({})$:^({})$", join(patterns, "|"),
                      fmt::join(numbers, "|")),
          fmt::format("--launch-count={}", launches), "--kill=yes",
          keeps_caches ? "--cache-control=none" : "--cache-control=all"};
}

Sampling sampling_of(const Process& process) {
  const auto symbols = symbols_by_name(process);
  const auto loop = std::ranges::find(process.phases, PhaseKind::loop, &Phase::kind);
  if (loop == process.phases.end()) return {};
  auto large = all_where(kernels_by_name(loop->work), [&](const Kernel& each) {
    return each.on_gpu && each.author != Author::kokkos &&
           each.total_us >= least_share * loop->work.activity.kernel_us;
  });
  std::ranges::stable_sort(large, std::greater{}, &Kernel::total_us);
  Sampling sampling;
  if (const KernelShape* largest = large.empty() ? nullptr : main_shape(large.front()))
    sampling.keeps_caches = largest->reached_bytes > 2 * process.gpu.cache_bytes;
  for (const Kernel& kernel : at_most(most_kernels, large))
    sampling.kernels[symbols.at(kernel.name)];
  for (const Phase& phase : process.phases) {
    for (const Kernel& kernel : phase.work.kernels) {
      const auto own = sampling.kernels.find(symbols.at(kernel.name));
      if (own == sampling.kernels.end()) continue;
      own->second.in_all += kernel.launches;
      if (phase.kind < PhaseKind::loop) own->second.before_the_loop += kernel.launches;
      if (phase.kind == PhaseKind::loop) own->second.in_the_loop += kernel.launches;
    }
  }
  // The kernels that start last come first, since their numbers may serve the others too.
  auto ranges = mapped(sampling.kernels, [](const auto& each) { return each.second; });
  std::ranges::sort(ranges, std::greater{}, &Sampling::Launches::before_the_loop);
  auto& numbers = sampling.numbers;
  const Index samples = ranges.size() > most_kernels_drawn_twice ? 1 : 2;
  for (const auto& [before, within, in_all] : ranges) {
    // A first launch often does something else, as a solver's does.
    const Index first = before + (within > samples ? 2 : 1);
    const Index last = before + within;
    for (Index number = first; number <= last && std::distance(numbers.lower_bound(first),
                                                               numbers.upper_bound(last)) < samples;
         ++number)
      numbers.insert(number);
  }
  return sampling;
}

std::string add_counters(Process& process, const Sampling& sampling,
                         const std::vector<CountedLaunch>& launches) {
  std::map<std::string, std::vector<CountedLaunch>> in_the_loop;
  Names missing;
  for (const auto& own : grouped(launches, [](const CountedLaunch& each) { return each.symbol; })) {
    const auto kernel = sampling.kernels.find(own.front().symbol.substr(0, longest_text));
    if (kernel == sampling.kernels.end()) continue;
    const auto& [before, within, in_all] = kernel->second;
    auto number = sampling.numbers.begin();
    for (auto launch = own.begin(); launch != own.end() && number != sampling.numbers.end();
         ++launch, ++number) {
      if (*number <= before || *number > before + within || launch->counters.time_us <= 0) continue;
      in_the_loop[kernel->first].push_back(*launch);
      for (const std::string& metric : launch->missing) add_once(missing, metric);
    }
  }
  const std::size_t uncounted = sampling.kernels.size() - in_the_loop.size();
  const auto symbols = symbols_by_name(process);
  const auto give_counters = [&](TracedWork& work) {
    for (Kernel& kernel : work.kernels)
      kernel.counters = mean_launch(kernel, in_the_loop[symbols.at(kernel.name)]);
  };
  give_counters(process.work);
  for (Phase& phase : process.phases) {
    if (phase.kind == PhaseKind::loop) give_counters(phase.work);
  }
  Names problems;
  if (uncounted > 0)
    problems.push_back(fmt::format("Nsight Compute counted no launch of {} of the {}", uncounted,
                                   counted(std::ssize(sampling.kernels), "large kernel")));
  if (!missing.empty())
    problems.push_back(
        fmt::format("this GPU or this Nsight Compute lacks {}; if the GPU is newer than Nsight "
                    "Compute, ask an administrator for a later release",
                    listed(missing)));
  return join(problems, "; ");
}

}  // namespace study
