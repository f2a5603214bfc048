// `study trace`: runs the programs, saves the trace and prints its screen.
#include <fmt/chrono.h>

#include <cstdlib>

#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/commands.hpp"
#include "bench/cli/gates.hpp"
#include "bench/cli/loading.hpp"
#include "bench/cli/pairs_file.hpp"
#include "bench/cli/ranks.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/results_file.hpp"
#include "bench/trace/tracing.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

constexpr auto usual_rounds = "6";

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

bool has_two_versions(const Command& command, const Shard& rank) {
  const auto native = command.value("native");
  const auto kokkos = command.value("kokkos");
  if (native.has_value() != kokkos.has_value())
    throw BadInput(
        "--native and --kokkos go together; for one program, write study trace -- PROGRAM");
  if (native && !command.operands.empty())
    throw BadInput("give either -- PROGRAM or --native and --kokkos, not both");
  if (!native && command.operands.empty())
    throw BadInput("trace needs -- PROGRAM, or --native and --kokkos; see study trace --help");
  for (const char* flag : {"rounds", "seed", "margin", "pairs", "save-pairs", "max-overhead"}) {
    if (!native && command.values.contains(flag))
      throw BadInput("--{} needs two versions, from --native and --kokkos", flag);
  }
  if (native && rank.count > 1)
    throw BadInput(
        "to compare two versions, put the launcher inside each command: --native 'srun ./app'");
  return native.has_value();
}

TraceContext context_of(const Command& command) {
  const Rank rank = launcher_rank(std::getenv);
  const auto note = command.values.find("note");
  return {.date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
          .note = note == command.values.end() ? "" : trim(note->second),
          .version = build_info().version,
          .commit = build_info().commit,
          .seed = static_cast<std::uint64_t>(
              parse_count("--seed", command.value("seed").value_or("1"), 0, INT64_MAX)),
          .margin_percent = parse_percent("--margin", command.value("margin").value_or("2")),
          .rank = {rank.index, rank.count, rank.count > 1}};
}

// The process number keeps two runs of one second apart.
std::string usual_name(const TraceContext& context) {
  return fmt::format("{}-trace-{}.json", replaced(context.date, ":", ""), getpid());
}

struct TraceFiles {
  OutputFile trace;
  std::optional<OutputFile> timeline{};
  std::optional<OutputFile> pairs{};
  bool take_standard_output = false;
};

// Before the program runs, since that may take hours.
TraceFiles prepare_files(const Command& command, const TraceContext& context) {
  const auto file = [&](const std::string& flag, const std::string& path) {
    return OutputFile("--" + flag, numbered(path, context.rank), command.inputs);
  };
  TraceFiles files{
      file("out", command.value("out").value_or("results/local/" + usual_name(context)))};
  std::vector all{&files.trace};
  if (const auto path = command.value("timeline"))
    all.push_back(&files.timeline.emplace(file("timeline", *path)));
  if (const auto path = command.value("save-pairs"))
    all.push_back(&files.pairs.emplace(file("save-pairs", *path)));
  for (std::size_t i = 0; i < all.size(); ++i) {
    all[i]->require_free();
    for (std::size_t j = 0; j < i; ++j) all[j]->require_apart_from(*all[i]);
    files.take_standard_output |= all[i]->is_standard_output();
  }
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
  if (traced.trace.has_two_versions() || !program.processes.empty()) return;
  if (traced.interruption != 0)
    throw Error(static_cast<ExitCode>(128 + traced.interruption),
                "interrupted before the program used CUDA or Kokkos");
  if (!traced.failure.empty())
    throw Error(ExitCode::failed, "{}, before it used CUDA or Kokkos", traced.failure);
  throw BadInput(
      "the program used neither CUDA nor Kokkos, so there is nothing to trace. If it does use "
      "them, see \"When nothing is traced\" in docs/trace.md");
}

bool lacks_the_gpu(const Trace& trace) {
  return std::ranges::any_of(trace.programs, [](const Program& program) {
    return std::ranges::any_of(program.processes,
                               [](const Process& each) { return !each.problem.empty(); });
  });
}

}  // namespace

int trace(const Command& command) {
  const Format format = command.format();
  const Gates gates(command);
  const TraceContext context = context_of(command);
  const bool is_comparison = has_two_versions(command, context.rank);
  const auto rounds = static_cast<int>(
      parse_count("--rounds", command.value("rounds").value_or(usual_rounds), 1, 10'000));
  const auto pairs_path = command.value("pairs");
  const auto given_pairs = pairs_path ? read_pairs(*pairs_path) : std::vector<GivenPair>{};
  const fs::path collector = find_collector();
  TraceFiles files = prepare_files(command, context);

  const bool output_is_taken = files.take_standard_output;
  const TraceSettings settings{
      .collector = collector,
      .parts_parent =
          files.trace.is_stream() ? fs::temp_directory_path() : files.trace.path().parent_path(),
      .program_output = output_is_taken || is_for_scripts(format) ? STDERR_FILENO : STDOUT_FILENO,
      .with_timeline = files.timeline.has_value(),
      .rounds = rounds,
      .seed = context.seed};
  const ProgramRunner runner;
  Traced traced = is_comparison ? trace_versions(runner, command.value("native").value_or(""),
                                                 command.value("kokkos").value_or(""), settings)
                                : trace_program(runner, command.operands, settings);
  require_something_traced(traced);
  traced.trace.context = context;
  // Through its own text, so that this screen and a later `explain` see the same names.
  TraceFile file{files.trace.name(), std::get<Trace>(parse_saved(trace_text(traced.trace)))};

  // A wrong name in the pairs must not cost the run.
  std::string refusal;
  try {
    if (pairs_path && file.trace.complete) use_pairs(file.trace, given_pairs, *pairs_path);
  } catch (const BadInput& error) {
    refusal = error.what();
  }
  const TraceAnalysis analysis = analyse(file);
  const std::string text = render_json(analysis);
  const bool is_saved =
      save_or_rescue([&] { save_file(files.trace, text); }, text, usual_name(context));
  if (context.rank.index == 0) {
    if (settings.program_output == STDOUT_FILENO) print("\n");
    print_trace(analysis, format, output_is_taken);
  }
  if (files.timeline) save_timeline(*files.timeline, traced.timelines);
  if (files.pairs && !analysis.derived.pairs.empty())
    save_file(*files.pairs, pairs_text(analysis.derived.pairs));

  if (!traced.failure.empty()) notice(traced.failure);
  if (traced.interruption != 0) return 128 + traced.interruption;
  if (!refusal.empty()) throw BadInput("{}. The trace was saved without these pairs", refusal);
  const int gate = gates.overhead(TraceAnalyses{analysis});
  const bool has_failed = !traced.failure.empty() || !is_saved || lacks_the_gpu(analysis.trace);
  return has_failed ? static_cast<int>(ExitCode::failed) : gate;
}

}  // namespace study
