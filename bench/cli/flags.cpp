#include "bench/cli/flags.hpp"

#include <algorithm>
#include <tuple>

#include "bench/analysis/gates/gate.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/separators.hpp"
#include "bench/cli/values.hpp"

namespace study {

// A flag's value as it was given, and the ways to read it.
struct Given {
  const std::string& flag;
  const std::string& text;

  std::string option() const { return "--" + flag; }
  Names items() const { return parse_list(option(), text); }
  bool is_on() const { return find_name("value for " + flag, text, {"false", "true"}) == 1; }
  int count(int least, int most) const {
    return static_cast<int>(parse_count(option(), text, least, most));
  }

  std::string path() const {
    if (text.empty()) throw BadInput("{} needs a file name", option());
    return text;
  }

  // An alias may stand for several names.
  template <class Enum>
  std::vector<Enum> names(std::map<std::string, std::string> aliases = {}) const {
    aliases["all"] = join(names_of(Enum{}), ",");
    std::vector<Enum> values;
    for (const auto& item : items()) {
      const auto alias = aliases.find(lower(item));
      for (const auto& name : split(alias == aliases.end() ? item : alias->second, ","))
        add_once(values, named<Enum>(flag, name));
    }
    return values;
  }
};

namespace {

using In = const Given&;
using To = RunOptions&;

std::vector<const RegisteredWorkload*> parse_kernels(In given) {
  const auto all = workloads_by_name();
  Names names;
  for (const auto* workload : all) names.push_back(workload->name);
  names.emplace_back("all");
  std::vector<const RegisteredWorkload*> kernels;
  for (const auto& item : given.items()) {
    const auto found = find_name("kernel", item, names);
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (found == i || found == all.size()) add_once(kernels, all[i]);
    }
  }
  return kernels;
}

bool asks_for_survey(In given) {
  if (lower(given.text).find("survey") == std::string::npos) return false;
  if (mapped(given.items(), lower) == Names{"survey"}) return true;
  throw BadInput("--size takes survey or a list of sizes, and '{}' is neither", given.text);
}

std::optional<Backend> parse_backend(In given) {
  const auto found = find_name("backend", given.text, {"cuda", "host", "auto"});
  return found == 2 ? std::nullopt : std::optional(static_cast<Backend>(found));
}

std::size_t parse_guard(In given) {
  const int bytes = given.count(0, 1 << 24);
  if (bytes % 256 != 0)
    throw BadInput("--guard must be a multiple of 256, which keeps buffers aligned");
  return bytes;
}

Flag switch_flag(const char* name, FlagGroup group, const char* help, bool Settings::*member) {
  return {name,  FlagKind::toggle,
          group, "",
          help,  [member](In given, To to) { to.settings.*member = given.is_on(); }};
}

}  // namespace

void Flag::apply(const std::string& text, RunOptions& options) const {
  store({name, text}, options);
}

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
  static const std::vector<Flag> flags{
      {"impl", list, selection, "NAMES",
       "native, kokkos, vendor, host, control (default native,kokkos)",
       [](In given, To to) { to.selection.impls = given.names<Impl>(); }},
      {"kernel", list, selection, "NAMES", "workloads, or all (default stencil)",
       [](In given, To to) { to.selection.kernels = parse_kernels(given); }},
      {"variant", list, selection, "NAMES",
       "variants, or all (default: all but the on-request ones)",
       [](In given, To to) { to.selection.variants = given.items(); }},
      {"size", list, selection, "SIZES", "1000003, 2^28, 1e6, 64Mi, 4096x4096, 64..2^24; survey",
       [](In given, To to) {
         to.selection.survey = asks_for_survey(given);
         if (!to.selection.survey) to.selection.sizes = parse_sizes(given.text);
       },
       [](In given) { return list_text(number_items(given.flag, given.text, Counts::sizes)); }},
      {"block", list, selection, "SHAPES", "blocks, tiles and teams: 256, 32x8, auto, 32..1024",
       [](In given, To to) { to.selection.blocks = parse_blocks(given.text); },
       [](In given) { return join(number_items(given.flag, given.text, Counts::blocks), ","); },
       "team"},
      {"type", list, selection, "NAMES", "f32, f64",
       [](In given, To to) {
         to.selection.types = given.names<Type>({{"float", "f32"}, {"double", "f64"}});
       }},
      {"input", list, selection, "NAMES",
       "kinds of data, such as skewed or power-law (default: all)",
       [](In given, To to) { to.selection.inputs = given.items(); }},
      {"matrix", value, selection, "FILE", "a Matrix Market file for spmv and cg",
       [](In given, To to) { to.selection.matrix_path = given.path(); },
       [](In given) { return split(given.text, "/").back(); }, "", true},
      {"param", list, selection, "NAME=LIST",
       "a workload's own parameter: order=2,4,8; see study list",
       [](In given, To to) { to.selection.params = parse_params(given.text); },
       [](In given) { return params_list(parse_params(given.text)); }},
      {"steps", value, selection, "N", "time steps in one timed run (default 1)",
       [](In given, To to) { to.selection.steps = given.count(1, 10'000'000); }},
      {"memory", list, selection, "NAMES",
       "device, pinned, managed, or one of managed-untouched, -host, -prefetched",
       [](In given, To to) {
         to.selection.memories = given.names<Memory>(
             {{"managed", "managed-untouched,managed-host,managed-prefetched"}});
       }},
      {"timer", list, selection, "NAMES", "events, or wall for a synchronised host clock",
       [](In given, To to) { to.selection.timers = given.names<Timer>(); }},
      {"cache", list, selection, "NAMES", "cold (default) flushes the cache before each run; warm",
       [](In given, To to) { to.selection.caches = given.names<Cache>(); }},
      {"transfers", toggle, selection, "", "also time the copies to and from the GPU",
       [](In given, To to) { to.selection.transfers = given.is_on(); }},
      {"rounds", value, method, "N", "paired rounds (default 12)",
       [](In given, To to) { to.settings.rounds = given.count(1, 10'000); }},
      {"seed", value, method, "N", "of the inputs and of the order in a round (default 1)",
       [](In given, To to) {
         to.settings.seed = parse_count(given.option(), given.text, 0, INT64_MAX);
       }},
      {"margin", value, method, "PERCENT", "ratios this near 1 are equal (default 2)",
       [](In given, To to) {
         to.settings.margin_percent = parse_percent(given.option(), given.text);
       }},
      {"backend", value, method, "NAME", "auto (default), cuda, host",
       [](In given, To to) { to.settings.backend = parse_backend(given); }},
      {"device", value, method, "N", "the GPU's index (default 0)",
       [](In given, To to) { to.settings.device = given.count(0, INT32_MAX); }},
      switch_flag("counters", method, "also read hardware counters, with Nsight Compute",
                  &Settings::counters),
      switch_flag("verify-only", method, "check every configuration and time none",
                  &Settings::verify_only),
      switch_flag("profile", method,
                  "launch each once, untimed and in this process, for ncu or gdb",
                  &Settings::profile),
      {"guard", value, method, "BYTES",
       "guard band around each buffer (default 4096; 0 for a sanitizer)",
       [](In given, To to) { to.settings.guard_bytes = parse_guard(given); }},
      switch_flag("dry-run", output, "show the plan and its memory, and run nothing",
                  &Settings::dry_run),
      {"format", value, output, "NAME", "table (default), json, csv, markdown",
       [](In given, To to) { to.settings.format = named<Format>("format", given.text); }},
      {"out", value, output, "FILE", "the results file (default: a new one in results/local/)",
       [](In given, To to) { to.settings.out = given.path(); }},
      {"gbench-out", value, output, "FILE", "also write Google Benchmark's JSON",
       [](In given, To to) { to.settings.gbench_out = given.path(); }},
      {"no-source", toggle, output, "", "keep the variants' source out of the results file",
       [](In given, To to) { to.settings.keep_source = !given.is_on(); }},
      {"note", value, output, "TEXT",
       "a remark, kept with the run and shown beside its Kokkos version",
       [](In given, To to) { to.settings.note = trim(given.text); }},
      {"max-overhead", value, output, "PERCENT",
       "exit 4 if best Kokkos is slower than best native by more",
       [](In given, To to) {
         to.settings.max_overhead_percent =
             parse_percent(given.option(), given.text, largest_gate_percent);
       }},
      {"waive", list, output, "DOUBTS", "let a gate pass despite these, such as weak-baseline",
       [](In given, To to) { to.settings.waived = parse_waivers(given.text); }},
      {"timeout", value, job, "SECONDS",
       "fail a variant whose one run takes longer (default 300; 0 for none)",
       [](In given, To to) {
         to.settings.timeout_seconds = parse_seconds(given.option(), given.text);
       }},
      switch_flag("resume", job, "finish what the file that --out names still lacks",
                  &Settings::resume),
      switch_flag("other-card", job, "let --resume go on with another GPU of the same model",
                  &Settings::other_card),
      {"shard", value, job, "I/N", "run one of N parts of the plan; I counts from 0",
       [](In given, To to) {
         std::tie(to.settings.shard.index, to.settings.shard.count) = parse_shard(given.text);
       }},
      {"replicate", toggle, job, "", "run the whole plan on every rank, to find a slow GPU",
       [](In given, To to) { to.settings.shard.replicated = given.is_on(); }}};
  return flags;
}

const Flag& find_flag(std::string_view what, std::string_view name) {
  Names names;
  for (const auto& flag : run_flags()) {
    const std::string spelled = lower(replaced(name, "_", "-"));
    if (spelled == flag.name || (spelled == flag.alias && !spelled.empty())) return flag;
    names.push_back(flag.name);
  }
  return run_flags()[find_name(what, name, names)];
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
    const Given given{flag.name, found->second};
    if (flag.kind == FlagKind::toggle) {
      if (given.is_on()) words += " " + given.option();
      continue;
    }
    const std::string usual =
        flag.kind == FlagKind::list ? join(given.items(), ",") : replaced(given.text, " ", "");
    words += fmt::format(" {} {}", given.option(),
                         shell_quoted(flag.respell ? flag.respell(given) : usual));
  }
  return words;
}

}  // namespace study
