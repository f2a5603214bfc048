#include "bench/cli/commands/counting.hpp"

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "bench/analysis/suite/key_rows.hpp"
#include "bench/base/ending.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"
#include "bench/trace/counters/profiler.hpp"
#include "bench/trace/program_run.hpp"

namespace study {
namespace {

constexpr auto rows_variable = "STUDY_ROWS_TO_COUNT";  // "3 17s", where s is for sampled

// The profiler runs each launch several times, and takes about a tenth of a second over it.
constexpr Index most_launches_counted = 16;

// An installed program may have been started through its own loader.
Names this_program() {
  Names words = split(read_file("/proc/self/cmdline"), std::string_view("\0", 1));
  const auto program = std::ranges::find(words, program_invocation_name);
  words.erase(program == words.end() ? words.begin() + 1 : program + 1, words.end());
  words.front() = std::filesystem::read_symlink("/proc/self/exe");
  return words;
}

// The profiler's log, with whatever the program printed.
std::string profile(const Names& plan_words, const Names& rows) {
  Names words = profiler_words();
  append(words, {"--profile-from-start=off", "--nvtx"});
  append(words, this_program());
  append(words, plan_words);
  const Variables variables{{rows_variable, join(rows, " ")}, {"LC_ALL", "C"}};
  const auto [ended, log] = ProgramRunner().output_of({words, variables});
  if (ended.interruption != 0) throw std::runtime_error("it was interrupted");
  return log;
}

// A sample of launches misses those inside a library or a graph.
bool covers(const CountedRow& counted, const Row& row) {
  const auto launches = static_cast<double>(launch_count(row));
  return std::abs(counted.launches - launches) <= 0.1 * launches;
}

void count(Results& results, const Names& plan_words) {
  if (results.context.backend != Backend::cuda) throw std::runtime_error("this run is on the CPU");
  if (!results.context.tools.empty())
    throw std::runtime_error("another tool is loaded: " + listed(results.context.tools));
  Names numbers;
  for (const Row* row : rows_behind_conclusions(results)) {
    if (row->counters || row->launched.empty()) continue;
    const bool sampled = launch_count(*row) > most_launches_counted;
    numbers.push_back(fmt::format("{}{}", row - results.rows.data(), sampled ? "s" : ""));
  }
  if (numbers.empty()) return notice("--counters: no row of a verdict is left to count");
  notice("counting {} with Nsight Compute", counted(std::ssize(numbers), "row"));
  const std::string log = profile(plan_words, numbers);
  Index added = 0;
  for (const auto& [number, found] : read_counter_log(log)) {
    if (number >= results.rows.size() || !covers(found, results.rows[number])) continue;
    results.rows[number].counters = found.counters;
    ++added;
  }
  const std::string problem = problem_in_counter_log(log);
  if (added == 0)
    throw std::runtime_error(
        problem.empty() ? "Nsight Compute counted nothing" + aside(last_words(log)) : problem);
  if (added < std::ssize(numbers))
    notice("--counters: {} of those could not be counted{}", std::ssize(numbers) - added,
           aside(problem));
}

}  // namespace

void add_counters(Results& results, const Names& plan_words) {
  try {
    count(results, plan_words);
  } catch (const BadInput&) {
    notice("--counters: going on without them, since {}", without_profiler);
  } catch (const std::exception& error) {
    notice("--counters: going on without them, since {}", error.what());
  }
}

std::optional<RowsToCount> rows_to_count() {
  const char* numbers = std::getenv(rows_variable);
  if (numbers == nullptr) return std::nullopt;
  RowsToCount rows;
  for (const std::string& number : split(numbers, " "))
    rows[std::strtoul(number.c_str(), nullptr, 10)] = number.ends_with('s');
  return rows;
}

}  // namespace study
