#include "bench/trace/counters/counted_run.hpp"

#include <chrono>
#include <cstdlib>

#include "bench/base/ending.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "bench/trace/other_nodes.hpp"
#include "bench/trace/part.hpp"
#include "bench/trace/shared_folder.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

// The slowest rank sets the pace, so it is the one to count.
const Process& busiest_process(const Program& program) {
  return *std::ranges::max_element(program.processes, {}, [](const Process& each) {
    const auto loop = std::ranges::find(each.phases, PhaseKind::loop, &Phase::kind);
    return loop == each.phases.end() || each.gpu.name.empty() ? -1 : loop->work.activity.kernel_us;
  });
}

ProcessPlace place_of(const Process& process, const Program& program) {
  return {process.program, process.rank,
          std::ranges::count_if(program.processes, [&](const Process& other) {
            return other.program == process.program && other.rank == process.rank &&
                   other.started_s < process.started_s;
          })};
}

// The shell leaves the profiler's status in a file, which also says that the log is whole.
RestartOrder order_for(const ProcessPlace& place, const Sampling& sampling,
                       const fs::path& folder) {
  RestartOrder order{place.rank, place.earlier};
  order.words = {"/bin/sh", "-c", R"(LC_ALL=C "$@"; echo $? >"$0.new"; mv "$0.new" "$0")",
                 folder / "status"};
  append(order.words, profiler_words());
  append(order.words, sampling.profiler_options());
  // ncu would expand a % in the name.
  order.words.push_back("--log-file=" + replaced((folder / "log").string(), "%", "%%"));
  return order;
}

Variables preloading(const fs::path& collector, const fs::path& folder, const Process& process) {
  Variables variables{{restart_folder_variable, folder},
                      {restart_program_variable, process.program}};
  const auto put_first = [&](const char* variable, const std::string& entry) {
    const char* own = std::getenv(variable);
    variables[variable] = own == nullptr || *own == '\0' ? entry : entry + ":" + own;
  };
  fs::path library = fs::absolute(collector);
  // LD_PRELOAD takes no path with a space, so such a library is found by its name.
  if (library.string().find(' ') != std::string::npos) {
    fs::create_symlink(library, folder / library.filename());
    put_first("LD_LIBRARY_PATH", folder);
    library = library.filename();
  }
  put_first("LD_PRELOAD", library);
  return for_all_nodes(variables);
}

std::string text_if_any(const fs::path& file) { return fs::exists(file) ? read_file(file) : ""; }

std::string why_nothing_was_counted(const fs::path& folder, const Process& process,
                                    const RestartOrder& order, const std::string& output) {
  if (trim(text_if_any(folder / "status")) == "127") return without_profiler;
  if (const std::string problem = problem_in_counter_log(text_if_any(folder / "log") + output);
      !problem.empty())
    return problem;
  if (!fs::exists(folder / std::to_string(order.earlier)))
    return fmt::format(
        "the profiler did not reach {}, which must be linked dynamically and be given LD_PRELOAD, "
        "{} and {}{}",
        process.program, restart_folder_variable, restart_program_variable,
        aside(last_words(output)));
  return "Nsight Compute counted nothing" + aside(last_words(output));
}

}  // namespace

Counts count_kernels(const ProgramRunner& runner, const TraceSettings& settings, const Names& words,
                     ReplayedInput& input, const Program& scouted) {
  const Sampling sampling = scouted.used_gpu() ? sampling_of(busiest_process(scouted)) : Sampling{};
  if (sampling.kernels.empty()) return {.problem = "no kernel ran on a GPU"};
  const Process& process = busiest_process(scouted);
  Counts counts{place_of(process, scouted), sampling};
  SharedFolder folder(settings.parts_parent);
  const RestartOrder order = order_for(counts.place, sampling, folder.path());
  folder.give_orders(order);
  // The other ranks would wait for ever for the one that has been ended. So would a program that
  // --steps had to end, if it never came to the launches that are counted.
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(10) +
                     std::chrono::duration<double, std::micro>(10 * scouted.traced_wall_us);
  Invocation invocation{.words = words,
                        .variables = preloading(settings.collector, folder.path(), process),
                        .watch = [&] {
                          folder.restore();
                          return !fs::exists(folder.path() / "status") &&
                                 std::chrono::steady_clock::now() < limit;
                        }};
  std::pair<Ended, std::string> ran;
  input.serve([&](int served) {
    invocation.input = served;
    ran = runner.output_of(invocation);
  });
  const auto& [ended, output] = ran;
  counts.interruption = ended.interruption;
  counts.launches = launches_in_log(text_if_any(folder.path() / "log"));
  if (counts.launches.empty())
    counts.problem =
        without_folders(why_nothing_was_counted(folder.path(), process, order, output));
  return counts;
}

void add_counts(Program& program, const Counts& counts) {
  const auto process = std::ranges::find(program.processes, counts.place, [&](const Process& each) {
    return place_of(each, program);
  });
  if (!counts.problem.empty()) {
    program.counters_problem = counts.problem;
  } else if (process == program.processes.end()) {
    program.counters_problem = "the process that was counted is not in the traced run";
  } else {
    program.counters_problem = add_counters(*process, counts.sampling, counts.launches);
    sum_processes(program);
  }
}

}  // namespace study
