#include "bench/cli/flags.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "bench/analysis/gate.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/separators.hpp"
#include "bench/cli/values.hpp"

namespace study {
namespace {

using Text = const std::string&;
using Aliases = std::map<std::string, std::string>;

// An alias may stand for several names.
template <class Enum>
std::vector<Enum> parse_names(Text flag, Text text, Aliases aliases = {}) {
  aliases["all"] = join(names_of(Enum{}), ",");
  std::vector<Enum> values;
  for (const auto& item : parse_list("--" + flag, text)) {
    const auto alias = aliases.find(lower(item));
    for (const auto& name : split(alias == aliases.end() ? item : alias->second, ","))
      add_once(values, named<Enum>(flag, name));
  }
  return values;
}

std::vector<const RegisteredWorkload*> parse_kernels(Text text) {
  const auto all = workloads_by_name();
  Names names;
  for (const auto* workload : all) names.push_back(workload->name);
  names.emplace_back("all");
  std::vector<const RegisteredWorkload*> kernels;
  for (const auto& item : parse_list("--kernel", text)) {
    const auto found = find_name("kernel", item, names);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (found == i || found == all.size()) add_once(kernels, all[i]);
    }
  }
  return kernels;
}

bool parse_toggle(Text flag, Text text) {
  return find_name("value for " + flag, text, {"false", "true"}) == 1;
}

int parse_int(Text flag, Text text, int least, int most) {
  return static_cast<int>(parse_count("--" + flag, text, least, most));
}

std::string parse_path(Text flag, Text text) {
  if (text.empty()) throw BadInput("--" + flag + " needs a file name");
  return text;
}

std::optional<Backend> parse_backend(Text text) {
  const auto found = find_name("backend", text, {"cuda", "host", "auto"});
  return found == 2 ? std::nullopt : std::optional(static_cast<Backend>(found));
}

std::size_t parse_guard(Text text) {
  const int bytes = parse_int("guard", text, 0, 1 << 24);
  if (bytes % 256 != 0)
    throw BadInput("--guard must be a multiple of 256, which keeps buffers aligned");
  return bytes;
}

// A value that has been accepted, spelled so that it reads the same again.
std::string rerun_value(const Flag& flag, Text text) {
  if (flag.name == "matrix") return split(text, "/").back();
  if (flag.name == "size") return list_text(number_items(flag.name, text, Counts::sizes));
  if (flag.name == "block") return join(number_items(flag.name, text, Counts::blocks), ",");
  return flag.kind == FlagKind::list ? join(parse_list(flag.name, text), ",")
                                     : replaced(text, " ", "");
}

}  // namespace

// Each by its name: with no `all`, a doubt that a later release adds is never waived unseen.
std::vector<Doubt> parse_waivers(const std::string& text) {
  std::vector<Doubt> doubts;
  for (const auto& name : parse_list("--waive", text))
    add_once(doubts, named<Doubt>("doubt", name));
  return doubts;
}

std::vector<const RegisteredWorkload*> workloads_by_name() {
  std::vector<const RegisteredWorkload*> all;
  for (const auto& workload : workloads()) all.push_back(&workload);
  std::sort(all.begin(), all.end(), [](const auto* a, const auto* b) { return a->name < b->name; });
  return all;
}

const std::vector<Flag>& run_flags() {
  using enum FlagKind;
  using enum FlagGroup;
  using To = RunOptions&;
  static const std::vector<Flag> flags{
      {"impl", list, selection, "NAMES", "native, kokkos, vendor, host (default native,kokkos)",
       [](Text text, To to) { to.selection.impls = parse_names<Impl>("impl", text); }},
      {"kernel", list, selection, "NAMES", "workloads, or all (default stencil)",
       [](Text text, To to) { to.selection.kernels = parse_kernels(text); }},
      {"variant", list, selection, "NAMES",
       "variants, or all (default: all but the on-request ones)",
       [](Text text, To to) { to.selection.variants = parse_list("--variant", text); }},
      {"size", list, selection, "SIZES", "1000003, 2^28, 1e6, 64Mi, 4096x4096, 64..2^24",
       [](Text text, To to) { to.selection.sizes = parse_sizes(text); }},
      {"block", list, selection, "SHAPES", "blocks, tiles and teams: 256, 32x8, auto, 32..1024",
       [](Text text, To to) { to.selection.blocks = parse_blocks(text); }},
      {"type", list, selection, "NAMES", "f32, f64",
       [](Text text, To to) {
         to.selection.types =
             parse_names<Type>("type", text, {{"float", "f32"}, {"double", "f64"}});
       }},
      {"input", list, selection, "NAMES",
       "kinds of data, such as skewed or power-law (default: all)",
       [](Text text, To to) { to.selection.inputs = parse_list("--input", text); }},
      {"matrix", value, selection, "FILE", "a Matrix Market file for spmv and cg",
       [](Text text, To to) { to.selection.matrix_path = parse_path("matrix", text); }},
      {"steps", value, selection, "N", "time steps in one timed run (default 1)",
       [](Text text, To to) { to.selection.steps = parse_int("steps", text, 1, 10'000'000); }},
      {"memory", list, selection, "NAMES",
       "device, pinned, managed, or one of managed-untouched, -host, -prefetched",
       [](Text text, To to) {
         to.selection.memories = parse_names<Memory>(
             "memory", text, {{"managed", "managed-untouched,managed-host,managed-prefetched"}});
       }},
      {"timer", list, selection, "NAMES", "events, or wall for a synchronised host clock",
       [](Text text, To to) { to.selection.timers = parse_names<Timer>("timer", text); }},
      {"cache", list, selection, "NAMES", "cold (default) flushes the cache before each run; warm",
       [](Text text, To to) { to.selection.caches = parse_names<Cache>("cache", text); }},
      {"transfers", toggle, selection, "", "also time the copies to and from the GPU",
       [](Text text, To to) { to.selection.transfers = parse_toggle("transfers", text); }},
      {"rounds", value, method, "N", "paired rounds (default 12)",
       [](Text text, To to) { to.settings.rounds = parse_int("rounds", text, 1, 10'000); }},
      {"seed", value, method, "N", "of the inputs and of the order in a round (default 1)",
       [](Text text, To to) {
         to.settings.seed = parse_count("--seed", text, 0, std::numeric_limits<Index>::max());
       }},
      {"margin", value, method, "PERCENT", "ratios this near 1 are equal (default 2)",
       [](Text text, To to) { to.settings.margin_percent = parse_percent("--margin", text); }},
      {"backend", value, method, "NAME", "auto (default), cuda, host",
       [](Text text, To to) { to.settings.backend = parse_backend(text); }},
      {"device", value, method, "N", "the GPU's index (default 0)",
       [](Text text, To to) {
         to.settings.device = parse_int("device", text, 0, std::numeric_limits<int>::max());
       }},
      {"verify-only", toggle, method, "", "check every configuration and time none",
       [](Text text, To to) { to.settings.verify_only = parse_toggle("verify-only", text); }},
      {"profile", toggle, method, "",
       "launch each once, untimed and in this process, for ncu or gdb",
       [](Text text, To to) { to.settings.profile = parse_toggle("profile", text); }},
      {"guard", value, method, "BYTES",
       "guard band around each buffer (default 4096; 0 for a sanitizer)",
       [](Text text, To to) { to.settings.guard_bytes = parse_guard(text); }},
      {"dry-run", toggle, output, "", "show the plan and its memory, and run nothing",
       [](Text text, To to) { to.settings.dry_run = parse_toggle("dry-run", text); }},
      {"format", value, output, "NAME", "table (default), json, csv, markdown",
       [](Text text, To to) { to.settings.format = named<Format>("format", text); }},
      {"out", value, output, "FILE", "the results file (default: a new one in results/local/)",
       [](Text text, To to) { to.settings.out = parse_path("out", text); }},
      {"gbench-out", value, output, "FILE", "also write Google Benchmark's JSON",
       [](Text text, To to) { to.settings.gbench_out = parse_path("gbench-out", text); }},
      {"no-source", toggle, output, "", "keep the variants' source out of the results file",
       [](Text text, To to) { to.settings.keep_source = !parse_toggle("no-source", text); }},
      {"note", value, output, "TEXT",
       "a remark, kept with the run and shown beside its Kokkos version",
       [](Text text, To to) { to.settings.note = trim(text); }},
      {"max-overhead", value, output, "PERCENT",
       "exit 4 if best Kokkos is slower than best native by more",
       [](Text text, To to) {
         to.settings.max_overhead_percent =
             parse_percent("--max-overhead", text, largest_gate_percent);
       }},
      {"waive", list, output, "DOUBTS", "let a gate pass despite these, such as weak-baseline",
       [](Text text, To to) { to.settings.waived = parse_waivers(text); }},
      {"timeout", value, job, "SECONDS",
       "fail a variant whose one run takes longer (default 300; 0 for none)",
       [](Text text, To to) { to.settings.timeout_seconds = parse_seconds("--timeout", text); }},
      {"resume", toggle, job, "", "finish what the file that --out names still lacks",
       [](Text text, To to) { to.settings.resume = parse_toggle("resume", text); }},
      {"other-card", toggle, job, "", "let --resume go on with another GPU of the same model",
       [](Text text, To to) { to.settings.other_card = parse_toggle("other-card", text); }},
      {"shard", value, job, "I/N", "run one of N parts of the plan; I counts from 0",
       [](Text text, To to) {
         std::tie(to.settings.share.index, to.settings.share.count) = parse_shard(text);
       }},
      {"replicate", toggle, job, "", "run the whole plan on every rank, to find a slow GPU",
       [](Text text, To to) { to.settings.share.replicated = parse_toggle("replicate", text); }}};
  return flags;
}

const Flag& find_flag(std::string_view what, std::string_view name) {
  Names names;
  for (const auto& flag : run_flags()) names.push_back(flag.name);
  std::string spelled = lower(name) == "team" ? "block" : std::string(name);
  if (const auto dashed = replaced(name, "_", "-"); contains(names, lower(dashed)))
    spelled = dashed;
  return run_flags()[find_name(what, spelled, names)];
}

RunOptions to_options(const FlagValues& values) {
  RunOptions options;
  for (const auto& [name, text] : values) find_flag("option", name).apply(text, options);
  options.settings.verify_only |= options.settings.profile;
  if (options.selection.kernels.empty()) {
    const auto all = workloads_by_name();
    const std::string usual = options.selection.matrix_path.empty() ? "stencil" : "spmv";
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const auto* each) { return each->name == usual; });
    options.selection.kernels = found == all.end() ? all : std::vector{*found};
  }
  return options;
}

std::string rerun_flags(const FlagValues& values) {
  std::string words;
  for (const auto& flag : run_flags()) {
    const auto found = values.find(flag.name);
    if (found == values.end() || flag.group > FlagGroup::method) continue;
    if (flag.kind != FlagKind::toggle) {
      words += fmt::format(" --{} {}", flag.name, shell_quoted(rerun_value(flag, found->second)));
    } else if (parse_toggle(flag.name, found->second)) {
      words += " --" + flag.name;
    }
  }
  return words;
}

}  // namespace study
