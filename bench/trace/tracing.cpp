#include "bench/trace/tracing.hpp"

#include <sys/mman.h>
#include <sys/wait.h>

#include <algorithm>
#include <random>

#include "bench/base/ending.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "bench/trace/collection.hpp"
#include "bench/trace/replayed_input.hpp"

namespace study {
namespace {

// False if the run is no time, and so the last.
bool take_ending(Traced& traced, Program& program, const Ended& ended, const std::string& subject) {
  program.exit = ended.exit();
  traced.interruption = ended.interruption;
  if (ended.interruption != 0) {
    traced.failure = "interrupted";
  } else if (WIFSIGNALED(ended.wait_status)) {
    traced.failure = fmt::format("{} failed: {}", subject, describe_ending(ended.wait_status));
  } else if (program.exit != 0) {
    traced.failure = fmt::format("{} exited with status {}", subject, program.exit);
  }
  return ended.is_a_time();
}

Ended run_traced(const ProgramRunner& runner, Invocation invocation, const TraceSettings& settings,
                 Program& program, Traced& traced) {
  const Collection collection(settings.collector, settings.parts_parent, settings.with_timeline);
  invocation.variables = collection.variables();
  invocation.output = settings.program_output;
  const Ended ended = runner.run(invocation);
  program.traced_wall_us = ended.wall_us;
  for (ProcessPart& part : collection.gather()) {
    if (settings.with_timeline)
      traced.timelines.push_back({program.role, part.process, std::move(part.timeline)});
    // A launch that failed, or was only captured into a graph, has a name and no time.
    std::erase_if(part.process.work.kernels,
                  [](const auto& kernel) { return kernel.launches == 0; });
    traced.trace.complete &= part.process.complete && part.process.problem.empty();
    program.processes.push_back(std::move(part.process));
  }
  sum_processes(program);
  traced.trace.complete &= ended.interruption == 0 && !WIFSIGNALED(ended.wait_status);
  return ended;
}

std::string end_of(const Descriptor& file) {
  constexpr off_t most = 4096;
  std::string text(most, '\0');
  const off_t start = std::max<off_t>(0, lseek(file.get(), 0, SEEK_END) - most);
  text.resize(std::max<ssize_t>(0, pread(file.get(), text.data(), most, start)));
  return text;
}

class Versions {
 public:
  Versions(const ProgramRunner& runner, const std::string& native, const std::string& kokkos,
           const TraceSettings& settings)
      : runner_(runner), settings_(settings), commands_{native, kokkos} {
    traced_.trace = {.complete = true,
                     .programs = {{Role::native, without_folders(native)},
                                  {Role::kokkos, without_folders(kokkos)}}};
  }

  Traced run() && {
    if (!run_all()) traced_.trace.complete = false;
    return std::move(traced_);
  }

 private:
  static constexpr std::size_t native = 0;
  static constexpr std::size_t kokkos = 1;

  bool run_all() {
    notice("warming up");
    if (!time(native) || !time(kokkos)) return false;
    for (int round = 0;
         const bool native_first : native_goes_first(settings_.rounds, settings_.seed)) {
      notice("round {} of {}", ++round, settings_.rounds);
      std::array<double, 2> pair{};
      for (const std::size_t side :
           native_first ? std::array{native, kokkos} : std::array{kokkos, native}) {
        const auto wall_us = time(side);
        if (!wall_us) return false;
        pair.at(side) = *wall_us;
      }
      for (const std::size_t side : {native, kokkos})
        program(side).wall_samples.push_back(pair.at(side));
    }
    return trace(native) && trace(kokkos);
  }

  Program& program(std::size_t side) { return traced_.trace.programs.at(side); }
  std::string subject(std::size_t side) {
    return fmt::format("the --{} command", name_of(program(side).role));
  }
  Names words(std::size_t side) const { return {"/bin/sh", "-c", commands_.at(side)}; }

  // Its output is kept only to say why it failed, since the traced run shows the same.
  std::optional<double> time(std::size_t side) {
    const Descriptor output(memfd_create("output", MFD_CLOEXEC));
    Ended ended;
    input_.serve([&](int input) {
      ended = runner_.run({words(side), {}, input, output.get(), output.get()});
    });
    if (take_ending(traced_, program(side), ended, subject(side))) return ended.wall_us;
    const std::string said = last_words(end_of(output));
    constexpr int cannot_execute = 126;
    constexpr int not_found = 127;
    if (ended.exit() == cannot_execute || ended.exit() == not_found)
      throw BadInput("{} was not found, or cannot be run{}", subject(side), aside(said));
    if (ended.interruption == 0) traced_.failure += aside(said);
    return std::nullopt;
  }

  bool trace(std::size_t side) {
    notice("tracing {}", subject(side));
    Ended ended;
    input_.serve([&](int input) {
      ended = run_traced(runner_, {.words = words(side), .input = input}, settings_, program(side),
                         traced_);
    });
    return take_ending(traced_, program(side), ended, subject(side));
  }

  const ProgramRunner& runner_;
  const TraceSettings& settings_;
  std::array<std::string, 2> commands_;
  ReplayedInput input_;
  Traced traced_;
};

}  // namespace

Traced trace_program(const ProgramRunner& runner, const Names& words,
                     const TraceSettings& settings) {
  require_no_other_tool(words);
  const auto shared_form = [](const std::string& word) {
    return shell_quoted(without_folders(word));
  };
  Traced traced{
      {.complete = true, .programs = {{.command = join(mapped(words, shared_form), " ")}}}};
  Program& program = traced.trace.programs.front();
  take_ending(traced, program, run_traced(runner, {words}, settings, program, traced),
              "the program");
  if (program.main_process().kokkos_version.empty()) program.role = Role::native;
  for (ProcessTimeline& timeline : traced.timelines) timeline.role = program.role;
  return traced;
}

Traced trace_versions(const ProgramRunner& runner, const std::string& native,
                      const std::string& kokkos, const TraceSettings& settings) {
  for (const std::string& command : {native, kokkos})
    require_no_other_tool(split(trim(command), " "));
  return Versions(runner, native, kokkos, settings).run();
}

std::vector<bool> native_goes_first(int rounds, std::uint64_t seed) {
  std::vector<int> order(rounds);
  for (int round = 0; round < rounds; ++round) order[round] = round % 2;
  std::shuffle(order.begin(), order.end(), std::mt19937_64(seed));
  return {order.begin(), order.end()};
}

}  // namespace study
