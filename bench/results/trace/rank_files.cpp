#include "bench/results/trace/rank_files.hpp"

#include <iterator>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// Without a name of the job, only files that lie far apart in time can be told.
bool are_of_one_run(const Trace& one, const Trace& other) {
  constexpr double most_clock_error_s = 60;
  if (one.context.job != other.context.job) return false;
  const Process& first = one.programs.front().main_process();
  const Process& second = other.programs.front().main_process();
  return !one.context.job.empty() || first.started_s == 0 || second.started_s == 0 ||
         std::max(first.started_s, second.started_s) <=
             std::min(first.ended_s, second.ended_s) + most_clock_error_s;
}

void require_one_run(const std::vector<TraceFile*>& ranks) {
  std::map<int, std::string> names;
  for (const TraceFile* file : ranks) {
    const auto [earlier, is_new] = names.emplace(file->trace.context.rank.index, file->name);
    if (!is_new)
      throw BadInput("{} and {} both hold rank {}; give the files of one run", earlier->second,
                     file->name, earlier->first);
    if (!are_of_one_run(ranks.front()->trace, file->trace))
      throw BadInput("{} and {} are ranks of different runs; give the files of one run",
                     ranks.front()->name, file->name);
  }
}

TraceFile joined(const std::vector<TraceFile*>& ranks) {
  require_one_run(ranks);
  TraceFile all = *ranks.front();
  TraceContext& context = all.trace.context;
  Program& program = all.trace.programs.front();
  program.processes.clear();
  for (TraceFile* file : ranks) {
    Program& own = file->trace.programs.front();
    all.trace.complete &= file->trace.complete;
    context.rank.count = std::max(context.rank.count, file->trace.context.rank.count);
    program.exit = std::max(program.exit, own.exit);
    program.traced_wall_us = std::max(program.traced_wall_us, own.traced_wall_us);
    std::ranges::move(own.processes, std::back_inserter(program.processes));
  }
  for (Process& process : program.processes) {
    if (context.is_uncounted) process.ranks = context.rank.count;
  }
  context.rank = {};
  context.is_uncounted = false;
  context.job.clear();
  sum_processes(program);
  condense(program);
  return all;
}

}  // namespace

std::vector<TraceFile> with_ranks_joined(std::vector<TraceFile> files) {
  const auto run_of = [&](const TraceFile* file) {
    const TraceContext& context = file->trace.context;
    const bool is_a_rank = !file->trace.has_two_versions() && context.rank.count > 1;
    return std::tuple(is_a_rank ? -1 : file - files.data(),
                      context.is_uncounted ? 0 : context.rank.count,
                      file->trace.programs.front().command);
  };
  std::vector<TraceFile*> all;
  all.reserve(files.size());
  for (TraceFile& file : files) all.push_back(&file);
  return mapped(grouped(all, run_of), [](const std::vector<TraceFile*>& run) {
    return run.size() == 1 ? std::move(*run.front()) : joined(run);
  });
}

}  // namespace study
