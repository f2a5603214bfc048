// What run, experiment and list take.
#include <algorithm>
#include <tuple>

#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/options/separators.hpp"
#include "bench/cli/options/usage.hpp"

namespace study {
namespace {

using enum FlagKind;

constexpr auto overview = R"(Commands, each with a --help of its own:
  run                  measure; the default
  list                 the workloads and their variants
  trace -- PROGRAM     where a whole program's time goes, and what to change
  experiment [NAME]    reproduce a known puzzle, or list them
  explain FILE         where the gap comes from, and what to write
  report FILE...       a brief to decide from, and its detail
  compare OLD NEW...   what changed between two runs, or over many
  merge FILE...        join the shards of a run
  new NAME             start a project for a kernel of your own
  setup, test          build only; run the tests (through ./study in a clone)

Flags that start with --kokkos- go to Kokkos.

Examples:
  study --impl native,kokkos --kernel stencil
  study --kernel vecadd --impl all --size 2^20..2^28 --block 256 --format csv
  study --kernel all --out run.json --resume --max-overhead 5%
  mpirun -n 4 study --kernel all --out run.json
  ncu --profile-from-start off --nvtx study --profile --block 256

Exit codes: 0 done, 1 a wrong result or a failure, 2 bad input, 3 no such device,
4 a gate was exceeded, was in doubt or had nothing to judge.)";

// An alias may stand for several names.
template <class Enum>
Flag enum_flag(Text name, std::vector<Enum>& to, Text help,
               std::map<std::string, std::string> aliases = {}) {
  aliases["all"] = join(names_of(Enum{}), ",");
  return {name, list, "NAMES", help, [=, &to](Text text) {
            to.clear();
            for (Text item : parse_list("--" + name, text)) {
              const auto alias = aliases.find(lower(item));
              for (Text each : split(alias == aliases.end() ? item : alias->second, ","))
                add_once(to, named<Enum>(name, each));
            }
          }};
}

Flag impl_flag(std::vector<Impl>& to) {
  return enum_flag("impl", to, "native, kokkos, vendor, host, control (default native,kokkos)");
}

Flag kernel_flag(std::vector<const RegisteredWorkload*>& to) {
  return {"kernel", list, "NAMES", "workloads, or all (default stencil)",
          [&to](Text text) { to = parse_workloads(text); }};
}

Flag backend_flag(std::optional<Backend>& to) {
  return {"backend", value, "NAME", "auto (default), cuda, host", [&to](Text text) {
            const auto found = find_name("backend", text, {"cuda", "host", "auto"});
            to = found == 2 ? std::nullopt : std::optional(static_cast<Backend>(found));
          }};
}

void store_sizes(Selection& to, Text text) {
  for (const auto& [word, sizing] :
       {std::pair{"survey", Sizing::survey}, {"beyond-cache", Sizing::beyond_cache}}) {
    if (lower(text).find(word) == std::string::npos) continue;
    if (mapped(parse_list("--size", text), lower) != Names{word})
      throw BadInput("--size takes {} or a list of sizes, and '{}' is neither", word, text);
    to.sizing = sizing;
    return;
  }
  to.sizing = Sizing::given;
  to.sizes = parse_sizes(text);
}

std::size_t parse_guard(Text text) {
  const Index bytes = parse_count("--guard", text, 0, 1 << 24);
  if (bytes % 256 != 0)
    throw BadInput("--guard must be a multiple of 256, which keeps buffers aligned");
  return bytes;
}

Flags selection_flags(Selection& to, Names& inputs) {
  Flag matrix =
      input_flag("matrix", to.matrix_path, inputs, "a Matrix Market file for spmv and cg");
  matrix.respell = [](Text text) { return split(text, "/").back(); };
  return {
      impl_flag(to.impls),
      kernel_flag(to.kernels),
      names_flag("variant", to.variants, "variants, or all (default: all but the on-request ones)"),
      {"size", list, "SIZES", "1000003, 2^28, 1e6, 4096x4096, 64..2^24; survey; beyond-cache",
       [&to](Text text) { store_sizes(to, text); },
       [](Text text) { return list_text(number_items("--size", text, Counts::sizes)); }},
      {"block", list, "SHAPES", "blocks, tiles and teams: 256, 32x8, auto, 32..1024",
       [&to](Text text) { to.blocks = parse_blocks(text); },
       [](Text text) { return join(number_items("--block", text, Counts::blocks), ","); }, "team"},
      enum_flag("type", to.types, "f32, f64", {{"float", "f32"}, {"double", "f64"}}),
      names_flag("input", to.inputs, "kinds of data, such as skewed or power-law (default: all)"),
      matrix,
      {"param", list, "NAME=LIST", "a workload's own parameter: order=2,4,8; see study list",
       [&to](Text text) { to.params = parse_params(text); },
       [](Text text) { return params_list(parse_params(text)); }},
      count_flag("steps", to.steps, 1, 10'000'000, "time steps in one timed run (default 1)"),
      enum_flag("memory", to.memories,
                "device, pinned, managed, or one of managed-untouched, -host, -prefetched",
                {{"managed", "managed-untouched,managed-host,managed-prefetched"}}),
      enum_flag("timer", to.timers, "events, or wall for a synchronised host clock"),
      enum_flag("cache", to.caches, "cold (default) flushes the cache before each run; warm"),
      switch_flag("transfers", to.transfers, "also time the copies to and from the GPU")};
}

Flags method_flags(Settings& to) {
  return {
      rounds_flag(to.rounds, "paired rounds (default 12)"),
      seed_flag(to.seed, "of the inputs and of the order in a round (default 1)"),
      margin_flag(to.margin_percent),
      backend_flag(to.backend),
      count_flag("device", to.device, 0, INT32_MAX, "the GPU's index (default 0)"),
      switch_flag("counters", to.counters, "also read hardware counters, with Nsight Compute"),
      switch_flag("verify-only", to.verify_only, "check every configuration and time none"),
      switch_flag("profile", to.profile,
                  "launch each once, untimed and in this process, for ncu or gdb"),
      {"guard", value, "BYTES", "guard band around each buffer (default 4096; 0 for a sanitizer)",
       [&to](Text text) { to.guard_bytes = parse_guard(text); }}};
}

Flags output_flags(RunCommand& command) {
  Settings& to = command.settings;
  return {switch_flag("dry-run", to.dry_run, "show the plan and its memory, and run nothing"),
          format_flag(command.format),
          output_flag("out", to.out, "the results file (default: a new one in results/local/)"),
          output_flag("gbench-out", to.gbench_out, "also write Google Benchmark's JSON"),
          {"no-source", toggle, "", "keep the variants' source out of the results file",
           [&to](Text text) { to.keep_source = !parse_switch("no-source", text); }},
          note_flag(to.note),
          overhead_flag(command.gates),
          waive_flag(command.gates)};
}

Flags long_run_flags(Settings& to) {
  return {{"timeout", value, "SECONDS",
           "fail a variant whose one run takes longer (default 300; 0 for none)",
           [&to](Text text) { to.timeout_seconds = parse_seconds("--timeout", text); }},
          switch_flag("resume", to.resume, "finish what the file that --out names still lacks"),
          switch_flag("other-card", to.other_card,
                      "let --resume go on with another GPU of the same model"),
          {"shard", value, "I/N", "run one of N parts of the plan; I counts from 0",
           [&to](Text text) { std::tie(to.shard.index, to.shard.count) = parse_shard(text); }},
          switch_flag("replicate", to.shard.replicated,
                      "run the whole plan on every rank, to find a slow GPU")};
}

// Kokkos's choice of GPU is made ours, or the two sides would part.
void take_kokkos_flags(Names& words, RunCommand& to) {
  const Names need_values{"--kokkos-tools-libs", "--kokkos-tools-args", "--kokkos-num-threads",
                          "--kokkos-device-id"};
  Names ours;
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string word = words[i];
    if (contains(need_values, word) && i + 1 < words.size()) word += "=" + words[++i];
    const std::size_t value_at = word.find('=') + 1;
    if (word.starts_with("--kokkos-map-device-id-by"))
      throw BadInput("{} is not needed: each rank binds to its own GPU, or to --device", word);
    if (word.starts_with("--kokkos-device-id=")) {
      append(ours, {"--device", word.substr(value_at)});
    } else if (word.starts_with("--kokkos-tools-lib") && value_at > 0) {
      const Names libraries = mapped(split(word.substr(value_at), ";"), with_home_expanded);
      append(to.inputs, libraries);
      to.settings.kokkos_flags.push_back(word.substr(0, value_at) + join(libraries, ";"));
    } else {
      (word.starts_with("--kokkos-") ? to.settings.kokkos_flags : ours).push_back(word);
    }
  }
  words = ours;
}

// --resume FILE is short for --resume --out FILE.
void spell_out_resume(Names& words) {
  const auto found = std::ranges::find(words, "--resume");
  if (words.end() - found > 1 && found[1].ends_with(".json")) words.insert(found + 1, "--out");
}

// With a space before it; nothing for a switch that is off.
std::string as_typed(const Flag& flag, Text text) {
  if (flag.kind == toggle) return parse_switch(flag.name, text) ? " --" + flag.name : "";
  const std::string usual =
      flag.kind == list ? join(parse_list(flag.name, text), ",") : replaced(text, " ", "");
  return fmt::format(" --{} {}", flag.name,
                     shell_quoted(flag.respell ? flag.respell(text) : usual));
}

// Both spellings hold the config file's options, so that neither needs the file again.
void spell_command(RunCommand& to, const Names& opening, const FlagValues& given) {
  to.rerun = join(chained<std::string>({{"study"}, opening}), " ");
  to.plan_words = opening;
  for (const Flag& flag :
       chained<Flag>({selection_flags(to.selection, to.inputs), method_flags(to.settings)})) {
    if (!given.contains(flag.name)) continue;
    to.rerun += as_typed(flag, given.at(flag.name));
    to.plan_words.push_back(fmt::format("--{}={}", flag.name, given.at(flag.name)));
  }
  for (const char* name : {"shard", "replicate"}) {
    if (given.contains(name)) to.plan_words.push_back(fmt::format("--{}={}", name, given.at(name)));
  }
  for (Text flag : to.settings.kokkos_flags) {
    // A tool's path and arguments may name the user; the context lists the tools.
    if (!flag.starts_with("--kokkos-tools")) to.rerun += " " + flag;
    to.plan_words.push_back(flag);
  }
}

// A program that lacks the usual workload runs all that it has.
std::vector<const RegisteredWorkload*> usual_workloads(const Selection& selection) {
  const auto all = parse_workloads("all");
  const std::string usual = selection.matrix_path.empty() ? "stencil" : "spmv";
  const auto* found = first_where(all, [&](const auto* each) { return each->name == usual; });
  return found == nullptr ? all : std::vector{found};
}

void finish_run(RunCommand& to, const Names& opening, const FlagValues& given) {
  Settings& settings = to.settings;
  if (settings.resume && settings.out.empty())
    throw BadInput("--resume needs the file to go on with: add --out FILE");
  if (to.selection.kernels.empty()) to.selection.kernels = usual_workloads(to.selection);
  settings.verify_only |= settings.profile;
  // Kokkos prints these and exits, which a child's parent would take for a crash.
  settings.profile |= contains(settings.kokkos_flags, "--kokkos-help") ||
                      contains(settings.kokkos_flags, "--kokkos-tools-help");
  spell_command(to, opening, given);
}

void finish_compiling(ExperimentCommand& to, const FlagValues& given) {
  constexpr int rounds_of_compiling = 3;
  if (!given.contains("rounds")) to.settings.rounds = rounds_of_compiling;
  for (const auto& [flag, text] : given) {
    if (!contains(Names{"rounds", "format", "out", "note", "config", "backend"}, flag))
      throw BadInput("{} runs no kernel, so it takes no --{}", to.experiment->name, flag);
  }
}

}  // namespace

Usage usage_of(RunCommand& to) {
  return {.purpose = "What Kokkos costs against raw CUDA on this GPU.",
          .what_to_run = selection_flags(to.selection, to.inputs),
          .how_to_measure = method_flags(to.settings),
          .output = output_flags(to),
          .long_runs = long_run_flags(to.settings),
          .footer = overview,
          .note_config = [&to](Text path) { to.inputs.push_back(path); },
          .take_foreign_words =
              [&to](Names& words) {
                take_kokkos_flags(words, to);
                spell_out_resume(words);
              },
          .finish = [&to](const FlagValues& given) { finish_run(to, {}, given); }};
}

Usage usage_of(ExperimentCommand& to) {
  Usage usage = usage_of(static_cast<RunCommand&>(to));
  usage.purpose = "Reproduces a known puzzle, or lists them.";
  usage.operands = {"[NAME]", 0, 1, [&to](Text name) { to.experiment = &find_experiment(name); }};
  usage.what_to_run.clear();
  usage.footer = "Example:\n  study experiment first-touch";
  usage.finish = [&to](const FlagValues& given) {
    if (to.experiment != nullptr && to.experiment->only_compiles) finish_compiling(to, given);
    if (to.experiment != nullptr) finish_run(to, {"experiment", to.experiment->name}, given);
  };
  return usage;
}

Usage usage_of(ListCommand& to) {
  Flags what_to_list{impl_flag(to.impls), kernel_flag(to.kernels)};
  for (Flag& flag : what_to_list) {
    flag.store("all");
    flag.help = flag.help.substr(0, flag.help.find("(default")) + "(default all)";
  }
  return {.purpose = "Lists the workloads, their variants and their default blocks.",
          .what_to_run = what_to_list,
          .how_to_measure = {backend_flag(to.backend)},
          .output = {format_flag(to.format)},
          .footer = "Example:\n  study list --kernel spmv",
          .note_config = [](Text) {}};
}

}  // namespace study
