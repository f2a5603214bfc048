// What trace, new and the commands on saved files take. For runs, see run_usage.cpp.
#include "bench/cli/options/usage.hpp"

#include <algorithm>
#include <filesystem>

#include "bench/base/error.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::size_t any_number = SIZE_MAX;

Operands saved_files(SavedFilesCommand& to, Text shown, std::size_t fewest, std::size_t most) {
  return {shown, fewest, most, [&to](Text path) {
            to.inputs.push_back(to.files.paths.emplace_back(with_home_expanded(path)));
          }};
}

Flag kernel_flag(FileChoice& to) {
  return names_flag("kernel", to.kernels, "only these workloads, or a trace's kernels that match");
}

Flag pairs_flag(PairsPaths& to, Names& inputs) {
  return input_flag("pairs", to.given, inputs, "pair a trace's kernels as this file says");
}

Flag save_pairs_flag(PairsPaths& to) {
  return output_flag("save-pairs", to.saved, "write a trace's pairs of kernels, to correct them");
}

Flag command_flag(Text name, std::string& to, Text help) {
  return {name, FlagKind::value, "COMMAND", help, [=, &to](Text text) {
            if (trim(text).empty()) throw BadInput("--{} needs a value", name);
            to = text;
          }};
}

Flag region_flag(std::string& to) {
  return {"region", FlagKind::value, "NAME",
          "the region that holds the time loop (default: found by its launches)", [&to](Text text) {
            to = trim(text);
            if (to.empty()) throw BadInput("--region needs a name");
          }};
}

void store_format(ResultsCommand& to, Text name) {
  const Names valid = chained<std::string>({names_of(Format{}), {"junit"}});
  to.as_junit = valid[find_name("format", name, valid)] == "junit";
  if (!to.as_junit) to.format = named<Format>("format", name);
}

Flag format_or_junit_flag(ResultsCommand& to) {
  return {"format", FlagKind::value, "NAME", "table (default), json, csv, markdown, junit",
          [&to](Text name) { store_format(to, name); }};
}

// All that follows "--" is the traced program's, even --help.
void take_program(Names& words, TraceCommand& to) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes != words.end()) to.program.assign(dashes + 1, words.end());
  words.erase(dashes, words.end());
}

void refuse_bare_program(Text word) {
  throw BadInput(
      "unexpected argument '{}'; put -- before a program, and a command of --native or --kokkos "
      "in quotes",
      word);
}

void finish_trace(TraceCommand& to, const FlagValues& given) {
  if (to.native.empty() != to.kokkos.empty())
    throw BadInput(
        "--native and --kokkos go together; for one program, write study trace -- PROGRAM");
  if (!to.native.empty() && !to.program.empty())
    throw BadInput("give either -- PROGRAM or --native and --kokkos, not both");
  if (to.native.empty() && to.program.empty())
    throw BadInput("trace needs -- PROGRAM, or --native and --kokkos; see study trace --help");
  for (const char* flag : {"seed", "margin", "pairs", "save-pairs", "max-overhead"}) {
    if (to.native.empty() && given.contains(flag))
      throw BadInput("--{} needs two versions, from --native and --kokkos", flag);
  }
  constexpr int rounds_of_two_versions = 6;
  if (!to.native.empty() && !given.contains("rounds")) to.rounds = rounds_of_two_versions;
  // Any word of a command may name a file that the program needs.
  for (Text word :
       chained<std::string>({to.program, split(to.native, " "), split(to.kokkos, " ")})) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(word, ignored)) to.inputs.push_back(word);
  }
}

void store_report_format(ReportCommand& to, Text name) {
  const Names valid = chained<std::string>({names_of(Format{}), {"junit", "html"}});
  to.as_page = valid[find_name("format", name, valid)] == "html";
  if (!to.as_page) store_format(to, name);
}

void finish_report(ReportCommand& to, const FlagValues& given) {
  if (!given.contains("format")) {
    const std::string extension = lower(std::filesystem::path(to.out).extension().string());
    if (extension == ".json")
      throw BadInput("--out names a .json file, but a report is HTML; was it meant as an input?");
    store_report_format(to, extension == ".md"    ? "markdown"
                            : extension == ".csv" ? "csv"
                            : extension == ".xml" ? "junit"
                                                  : "html");
  }
  if (to.as_page && to.out.empty()) to.out = "report.html";
  if (to.rows && !is_for_scripts(to.format)) throw BadInput("--rows needs --format csv or json");
  if (to.as_junit && !to.mix.empty()) throw BadInput("no gate judges a --mix, so it has no junit");
  if (to.detail && (is_for_scripts(to.format) || to.as_junit))
    throw BadInput("--detail is for markdown and table; --rows gives every row as a record");
  if (to.rows && !to.mix.empty())
    throw BadInput("--rows and --mix ask for different records; give one at a time");
  if (!to.mix.empty() && !to.records && is_for_scripts(to.format))
    to.records = BriefRecords::projection;
  if (to.records && (to.rows || !is_for_scripts(to.format)))
    throw BadInput("--records needs --format csv or json, and no --rows");
  if (to.records && to.records != BriefRecords::projection && !to.mix.empty())
    throw BadInput("--mix changes only --records projection");
}

}  // namespace

Usage usage_of(TraceCommand& to) {
  return {
      .purpose = "Traces an unmodified program, or compares its CUDA and Kokkos versions.",
      .operands = {"[-- PROGRAM ARGS...]", 0, any_number, refuse_bare_program},
      .what_to_run = {command_flag("native", to.native, "the CUDA version, as a shell command"),
                      command_flag("kokkos", to.kokkos, "the Kokkos version"),
                      count_flag("steps", to.steps, 1, Index{1} << 40,
                                 "end the program after so many steps of its time loop")},
      .how_to_measure = {region_flag(to.context.region),
                         switch_flag("counters", to.counters,
                                     "also read hardware counters, in an earlier run under ncu"),
                         rounds_flag(to.rounds,
                                     "untraced runs (default: 6 of two versions, none of one)"),
                         seed_flag(to.context.seed, "of the order in a round (default 1)"),
                         margin_flag(to.context.margin_percent)},
      .output = {output_flag("out", to.out,
                             "the trace file (default: a new one in results/local/)"),
                 output_flag("timeline", to.timeline, "also write every launch, for Perfetto"),
                 format_or_junit_flag(to), note_flag(to.context.note),
                 pairs_flag(to.pairs, to.inputs), save_pairs_flag(to.pairs),
                 overhead_flag(to.gates, "exit 4 if the Kokkos version is slower by more"),
                 waive_flag(to.gates)},
      .footer =
          "Examples:\n  study trace -- ./app deck.in\n"
          "  study trace --counters -- ./app deck.in\n"
          "  study trace --steps 100 -- ./app production.in\n"
          "  study trace --out app.json -- mpirun -n 4 ./app\n"
          "  study trace --native './app-cuda deck.in' --kokkos './app-kokkos deck.in'",
      .take_foreign_words = [&to](Names& words) { take_program(words, to); },
      .finish = [&to](const FlagValues& given) { finish_trace(to, given); }};
}

Usage usage_of(ExplainCommand& to) {
  return {
      .purpose =
          "Splits the gap from Kokkos as written to best native into steps, and gives the fix.\n"
          "For a trace, it gives every finding and kernel.",
      .operands = saved_files(to, "FILE", 1, 1),
      .output = {kernel_flag(to.files), format_flag(to.format), overhead_flag(to.gates),
                 waive_flag(to.gates), pairs_flag(to.files.pairs, to.inputs),
                 save_pairs_flag(to.files.pairs)},
      .footer = "Example:\n  study explain run.json --kernel stencil"};
}

Usage usage_of(ReportCommand& to) {
  return {
      .purpose =
          "Makes one self-contained page from results files and traces: a brief, and its detail.",
      .operands = saved_files(to, "FILE...", 1, any_number),
      .output = {output_flag("out", to.out,
                             "where to write (default: report.html; other formats are printed)"),
                 {"format", FlagKind::value, "NAME",
                  "html (default); markdown, table for the brief; csv, json, junit for the ratios",
                  [&to](Text name) { store_report_format(to, name); }},
                 input_flag("mix", to.mix, to.inputs,
                            "project a whole program from its shares of the workloads"),
                 switch_flag("detail", to.detail, "in markdown or table, add every rule and case"),
                 switch_flag("rows", to.rows,
                             "in csv or json, give every row, with its registers and counters"),
                 {"records", FlagKind::value, "NAME",
                  "in csv or json, give the brief's stages, rules, cpu or projection",
                  [&to](Text name) { to.records = named<BriefRecords>("--records", name); }},
                 folder_flag("svg", to.svg_folder, "also save each chart there"),
                 kernel_flag(to.files),
                 overhead_flag(to.gates),
                 waive_flag(to.gates),
                 pairs_flag(to.files.pairs, to.inputs)},
      .footer =
          "A mix has lines such as stencil3d = 40: shares of the CUDA version's time. A trace "
          "among\nthe files is projected too.\n\n"
          "Examples:\n  study report h100.json h200.json --out report.html --svg charts\n"
          "  study report run.json app-trace.json\n"
          "  study report run.json --mix mix.toml --format markdown\n"
          "  study report run.json --format csv --rows",
      .finish = [&to](const FlagValues& given) { finish_report(to, given); }};
}

Usage usage_of(CompareCommand& to) {
  return {.purpose =
              "Shows what changed between two runs or two traces, largest change first.\nOf more, "
              "in order, it shows when each time moved, and a gate judges the last by the first.",
          .operands = saved_files(to, "OLD NEW...", 2, any_number),
          .output = {percent_flag("fail-above", to.gates.fail_above_percent, largest_gate_percent,
                                  "exit 4 if a row is, or may be, slower by more than this"),
                     kernel_flag(to.files), format_or_junit_flag(to), overhead_flag(to.gates),
                     waive_flag(to.gates)},
          .footer =
              "Examples:\n  study compare main.json branch.json --fail-above 5%\n  study compare "
              "nightly-*.json"};
}

Usage usage_of(MergeCommand& to) {
  return {.purpose = "Joins the shards of one run, or the traces of its ranks.",
          .operands = saved_files(to, "FILE...", 1, any_number),
          .output = {output_flag("out", to.out, "the joined results file"), format_flag(to.format),
                     overhead_flag(to.gates), waive_flag(to.gates)},
          .footer = "Example:\n  study merge run.shard-*.json --out run.json",
          .finish = [&to](const FlagValues&) {
            if (to.out.empty()) throw BadInput("merge needs --out FILE for the joined results");
          }};
}

Usage usage_of(NewCommand& to) {
  return {.purpose = "Writes a small working project for a kernel of your own.",
          .operands = {"NAME", 1, 1,
                       [&to](Text name) { to.folder = to.workload = parse_new_name(name); }},
          .output = {folder_flag("dir", to.folder, "where (default: a new folder called NAME)")},
          .footer = "Example:\n  study new flux --dir ~/flux-study"};
}

}  // namespace study
