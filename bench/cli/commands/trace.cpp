#include <cstdlib>

#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/commands/gates.hpp"
#include "bench/cli/files/pairs_file.hpp"
#include "bench/cli/files/saving.hpp"
#include "bench/cli/options/ranks.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/render/junit.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "bench/trace/tracing.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

fs::path find_collector() {
  const fs::path package = package_folder();
  for (const fs::path& folder : {package, package / "../../study"}) {
    const fs::path library = (folder / "libstudy-trace.so").lexically_normal();
    std::error_code ignored;
    if (!package.empty() && fs::exists(library, ignored)) return library;
  }
  throw Error(ExitCode::failed,
              "libstudy-trace.so was not found; trace with the study program of a build or of an "
              "installation");
}

TraceContext context_of(const TraceCommand& command) {
  const Rank rank = launcher_rank(std::getenv);
  if (command.program.empty() && rank.count > 1)
    throw BadInput(
        "to compare two versions, put the launcher inside each command: --native 'srun ./app'");
  const std::string option = command.counters     ? "--counters"
                             : command.steps > 0  ? fmt::format("--steps {}", command.steps)
                             : command.rounds > 0 ? fmt::format("--rounds {}", command.rounds)
                                                  : "";
  if (!option.empty() && rank.count > 1)
    throw BadInput(
        "{} runs the program more than once, so put the launcher inside: study trace {} -- srun "
        "./app",
        split(option, " ").front(), option);
  TraceContext context = command.context;
  context.date = date_now();
  context.version = build_info().version;
  context.commit = build_info().commit;
  // A first rank that is alone on its node may still have others.
  context.is_uncounted = rank.is_uncounted && option.empty();
  const int count = std::max(rank.count, context.is_uncounted ? 2 : 1);
  context.rank = {rank.index, count, count > 1};
  if (count > 1) context.job = launcher_job(std::getenv);
  return context;
}

struct Outputs {
  OutputFile trace;
  std::optional<OutputFile> timeline{};
  std::optional<OutputFile> pairs{};
  bool take_standard_output = false;
};

// Before the program runs, since that may take hours.
Outputs prepare_outputs(const TraceCommand& command, const TraceContext& context) {
  const auto file = [&](const char* option, const fs::path& path) {
    return OutputFile(option, numbered(path, context.rank, context.is_uncounted), command.inputs);
  };
  Outputs files{file(
      "--out", command.out.empty() ? default_path(context.date, "trace") : fs::path(command.out))};
  std::vector all{&files.trace};
  if (!command.timeline.empty())
    all.push_back(&files.timeline.emplace(file("--timeline", command.timeline)));
  if (!command.pairs.saved.empty())
    all.push_back(&files.pairs.emplace(file("--save-pairs", command.pairs.saved)));
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i]->require_free();
    for (std::size_t j = 0; j < i; ++j) all[j]->require_apart_from(*all[i]);
    files.take_standard_output |= all[i]->is_standard_output();
  }
  if (files.take_standard_output && command.as_junit)
    throw BadInput("--format junit needs standard output, so give each file a name");
  for (OutputFile* each : all) each->prepare();
  return files;
}

void save_timeline(OutputFile& file, const std::vector<ProcessTimeline>& timelines) {
  save_file(file, render_timeline(timelines));
  Index left_out = 0;
  for (const ProcessTimeline& each : timelines) left_out += each.timeline.left_out;
  if (left_out > 0)
    notice(
        "the timeline holds only the start of the run, and leaves out {}; the trace counts them "
        "all",
        counted(left_out, "event"));
}

void require_something_traced(const Traced& traced) {
  const Program& program = traced.trace.programs.front();
  if (traced.trace.has_two_versions() || !program.processes.empty() || traced.interruption != 0)
    return;
  if (!traced.failure.empty())
    throw Error(ExitCode::failed, "{}, before the program used CUDA or Kokkos", traced.failure);
  throw BadInput(
      "the program used neither CUDA nor Kokkos, so there is nothing to trace. If it does use "
      "them, see \"When nothing is traced\" in docs/trace.md");
}

// A rank's own file keeps all, since it is yet to be summed with the others.
void make_ready(Trace& trace, const TraceContext& context) {
  trace.context = context;
  if (context.rank.count > 1) return;
  for (Program& program : trace.programs) condense(program);
}

// Saves what there is as it goes, and takes that back if there turns out to be nothing to trace.
Traced run_and_trace(const TraceCommand& command, const TraceContext& context,
                     const ProgramRunner& runner, TraceSettings settings, OutputFile& file) {
  bool has_measured = false;
  settings.keep_unfinished = [&](Trace trace) {
    has_measured |= !trace.programs.front().processes.empty();
    make_ready(trace, context);
    if (!file.is_stream()) file.write(trace_text(trace));
  };
  try {
    Traced traced = command.program.empty()
                        ? trace_versions(runner, command.native, command.kokkos, settings)
                        : trace_program(runner, command.program, settings);
    require_something_traced(traced);
    make_ready(traced.trace, context);
    return traced;
  } catch (const Error&) {
    if (!has_measured) file.withdraw();
    throw;
  }
}

bool lacks_the_gpu(const Trace& trace) {
  return std::ranges::any_of(trace.programs, [](const Program& program) {
    return std::ranges::any_of(program.processes,
                               [](const Process& each) { return !each.problem.empty(); });
  });
}

}  // namespace

ExitCode execute(const TraceCommand& command) {
  const TraceContext context = context_of(command);
  const std::string& pairs_path = command.pairs.given;
  const auto given_pairs = pairs_path.empty() ? std::vector<GivenPair>{} : read_pairs(pairs_path);
  const fs::path collector = find_collector();
  Outputs files = prepare_outputs(command, context);

  const bool output_is_taken = files.take_standard_output;
  const TraceSettings settings{
      .collector = collector,
      .parts_parent =
          files.trace.is_stream() ? fs::temp_directory_path() : files.trace.path().parent_path(),
      .program_output = output_is_taken || is_for_scripts(command.format) || command.as_junit
                            ? STDERR_FILENO
                            : STDOUT_FILENO,
      .with_timeline = files.timeline.has_value(),
      .with_counters = command.counters,
      .rounds = command.rounds,
      .seed = context.seed,
      .region = context.region,
      .steps = command.steps};
  const ProgramRunner runner;
  Traced traced = run_and_trace(command, context, runner, settings, files.trace);
  if (!traced.refusal.empty()) traced.trace.context.region.clear();
  // Through its own text, so that this screen and a later `explain` see the same names.
  TraceFile file{files.trace.name(), std::get<Trace>(parse_saved(trace_text(traced.trace)))};

  // A wrong name in the pairs must not cost the run.
  std::string refusal;
  try {
    if (file.trace.complete && !pairs_path.empty()) use_pairs(file.trace, given_pairs, pairs_path);
  } catch (const BadInput& error) {
    refusal = error.what();
  }
  const TraceAnalysis analysis = analyse(file);
  const std::string text = render_json(analysis);
  const bool is_saved = succeeds([&] { save_file(files.trace, text); });
  if (!is_saved) rescue(text, default_path(context.date, "trace"), command.inputs);
  const GateList gates = overhead_gates(command.gates, TraceAnalyses{analysis}, command.as_junit);
  if (context.rank.index == 0 && command.as_junit) {
    print(render_junit(gates));
  } else if (context.rank.index == 0) {
    if (settings.program_output == STDOUT_FILENO) print("\n");
    print_trace(analysis, command.format, output_is_taken);
  }
  if (files.timeline) save_timeline(*files.timeline, traced.timelines);
  if (files.pairs && !analysis.derived.pairs.empty())
    save_file(*files.pairs, pairs_text(analysis.derived.pairs));

  if (!traced.failure.empty()) notice(traced.failure);
  if (traced.interruption != 0) return ended_by(traced.interruption);
  if (!traced.refusal.empty())
    throw BadInput("{}. The trace was saved with the loop that its launches show", traced.refusal);
  if (!refusal.empty()) throw BadInput("{}. The trace was saved without these pairs", refusal);
  const ExitCode gate = announce(gates);
  const bool has_failed = !traced.failure.empty() || !is_saved || lacks_the_gpu(analysis.trace);
  return has_failed ? ExitCode::failed : gate;
}

}  // namespace study
