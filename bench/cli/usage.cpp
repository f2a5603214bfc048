#include "bench/cli/usage.hpp"

#include "bench/base/lists.hpp"

namespace study {
namespace {

constexpr std::size_t any_number = 1 << 20;

constexpr auto overview = R"(Commands, each with a --help of its own:
  run                  measure; the default
  list                 the workloads and their variants
  trace -- PROGRAM     where a whole program's time goes, and what to change
  experiment [NAME]    reproduce a known puzzle, or list them
  explain FILE         where the gap comes from, and what to write
  report FILE...       a brief to decide from, and its detail
  compare OLD NEW      what changed between two runs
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

Flag option(const std::string& name, const std::string& placeholder, const std::string& help,
            FlagKind kind = FlagKind::value) {
  return {name, kind, FlagGroup::output, placeholder, help};
}

Flag pairs_option() {
  Flag flag = option("pairs", "FILE", "pair a trace's kernels as this file says");
  flag.names_input = true;
  return flag;
}

Flag mix_option() {
  Flag flag = option("mix", "FILE", "project a whole program from its shares of the workloads");
  flag.names_input = true;
  return flag;
}

Flag save_pairs_option() {
  return option("save-pairs", "FILE", "write a trace's pairs of kernels, to correct them");
}

Usage trace_usage() {
  using enum FlagGroup;
  constexpr FlagKind value = FlagKind::value;
  return {"Traces an unmodified program, or compares its CUDA and Kokkos versions.",
          "[-- PROGRAM ARGS...]",
          0,
          any_number,
          {{"native", value, selection, "COMMAND", "the CUDA version, as a shell command"},
           {"kokkos", value, selection, "COMMAND", "the Kokkos version"},
           {"rounds", value, method, "N", "paired rounds of the two, untraced (default 6)"},
           {"seed", value, method, "N", "of the order in a round (default 1)"},
           find_flag("option", "margin"),
           option("out", "FILE", "the trace file (default: a new one in results/local/)"),
           option("timeline", "FILE", "also write every launch, for Perfetto"),
           find_flag("option", "format"),
           find_flag("option", "note"),
           pairs_option(),
           save_pairs_option(),
           option("max-overhead", "PERCENT", "exit 4 if the Kokkos version is slower by more"),
           find_flag("option", "waive")},
          "Examples:\n  study trace -- ./app --steps 100\n"
          "  study trace --out app.json -- mpirun -n 4 ./app\n"
          "  study trace --native './app-cuda deck.in' --kokkos './app-kokkos deck.in'"};
}

}  // namespace

Usage usage_of(Action action) {
  const Flag& format = find_flag("option", "format");
  const Flag& gate = find_flag("option", "max-overhead");
  const Flag& waive = find_flag("option", "waive");
  const Flag kernel = option("kernel", "NAMES", "only these workloads", FlagKind::list);
  switch (action) {
    case Action::list:
      return {"Lists the workloads, their variants and their default blocks.",
              "",
              0,
              0,
              all_where(run_flags(),
                        [](const Flag& flag) {
                          return contains(Names{"kernel", "impl", "format", "backend"}, flag.name);
                        }),
              "Example:\n  study list --kernel spmv",
              true};
    case Action::experiment:
      return {"Reproduces a known puzzle, or lists them.",
              "[NAME]",
              0,
              1,
              all_where(run_flags(),
                        [](const Flag& flag) { return flag.group != FlagGroup::selection; }),
              "Example:\n  study experiment first-touch",
              true};
    case Action::explain:
      return {
          "Splits the gap from Kokkos as written to best native into steps, and gives the fix.\n"
          "For a trace, it gives every finding and kernel.",
          "FILE",
          1,
          1,
          {kernel, format, gate, waive, pairs_option(), save_pairs_option()},
          "Example:\n  study explain run.json --kernel stencil"};
    case Action::report:
      return {
          "Makes one self-contained page from results files and traces: a brief, and its detail.",
          "FILE...",
          1,
          any_number,
          {option("out", "FILE",
                  "where to write (default: report.html; other formats are printed)"),
           option("format", "NAME",
                  "html (default); markdown or table for the brief; csv or json for the ratios"),
           mix_option(),
           option("detail", "", "in markdown or table, add every rule and case", FlagKind::toggle),
           option("rows", "", "in csv or json, give every row, with its registers and counters",
                  FlagKind::toggle),
           option("svg", "DIR", "also save each chart there"), kernel, gate, waive, pairs_option()},
          "A mix has lines such as stencil3d = 40: shares of the CUDA version's time. A trace "
          "among\n"
          "the files is projected too.\n\n"
          "Examples:\n  study report h100.json h200.json --out report.html --svg charts\n"
          "  study report run.json app-trace.json\n"
          "  study report run.json --mix mix.toml --format markdown\n"
          "  study report run.json --format csv --rows"};
    case Action::compare:
      return {"Shows what changed between two runs or two traces, largest change first.",
              "OLD NEW",
              2,
              2,
              {option("fail-above", "PERCENT",
                      "exit 4 if a row is, or may be, slower by more than this"),
               kernel, format, gate, waive},
              "Example:\n  study compare main.json branch.json --fail-above 5%"};
    case Action::merge:
      return {"Joins the shards of one run, or the traces of its ranks.",
              "FILE...",
              1,
              any_number,
              {option("out", "FILE", "the joined results file"), format, gate, waive},
              "Example:\n  study merge run.shard-*.json --out run.json"};
    case Action::trace: return trace_usage();
    case Action::create:
      return {"Writes a small working project for a kernel of your own.",
              "NAME",
              1,
              1,
              {option("dir", "DIR", "where (default: a new folder called NAME)")},
              "Example:\n  study new flux --dir ~/flux-study"};
    default:
      return {
          "What Kokkos costs against raw CUDA on this GPU.", "", 0, 0, run_flags(), overview, true};
  }
}

}  // namespace study
