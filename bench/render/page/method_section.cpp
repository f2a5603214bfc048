#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/page/sections.hpp"

namespace study {
namespace {

constexpr std::size_t most_files = 32;

constexpr auto method = R"(
Both models get the same buffers, stream, inputs, compiler and flags. Every configuration is
checked, element by element, against a reference in higher precision before it is timed, and one
that fails enters no ratio.

Each round visits the configurations of a case in a new seeded order, so that drift hits both sides
alike. A ratio is the median over paired rounds, and the winners of a sweep are timed again for the
best ratio. An interval covers the noise within one run, not the difference between two runs or two
cards.

A step of an explanation is the ratio of two rows' median times in the sweep, so the steps multiply
to the whole; it can differ a little from the paired ratio. Its evidence is what the CUDA runtime
was really asked to launch.

Bytes are the least traffic that the problem needs, and a GB is 10^9 of them. The ceilings are a
plain copy, read and write in the same run, which a kernel can beat by a few percent. Where several
shapes have the same number of threads, a block chart shows the fastest.

A faithful port does the same work as the textbook kernel, with Kokkos's defaults. With the rules, it
follows one fixed list wherever a rule applies, at the textbook kernel's block. No time enters those
choices. A median is taken over each workload's cases, and then over the workloads.

A projection weighs each workload's ratio by its share of the CUDA version's time. Its range allows
for kernels that do more work for each thread than their workload, and is no confidence interval.

The cost of tuning counts the lines that the fastest variants use and the first port does not. A
listing's count covers all of its file's variants. Both leave out blank lines, comments, the
variants' registration, and the launch helpers.
)";

Table context_table(const Results& results) {
  const Context& context = results.context;
  const DeviceInfo& device = context.device;
  const BuildInfo& build = context.build;
  Table table{{"", ""}, "ll"};
  const auto add = [&](const char* what, const std::string& value) {
    if (!trim(value).empty()) table.rows.push_back({what, value});
  };
  const char* unit = context.backend == Backend::cuda ? "multiprocessor" : "thread";
  add("Device", fmt::format("{} {}, {}, {} of cache", device.name, device.architecture,
                            counted(device.multiprocessors, unit),
                            bytes_text(static_cast<double>(device.cache_bytes))));
  add("Ceilings", context.ceilings_gbps[0] > 0 ? ceilings_text(context.ceilings_gbps) : "");
  add("Kokkos", fmt::format("{} {}", context.kokkos_version, context.kokkos_space));
  add("Note", context.note);
  add("Kokkos options", join(context.kokkos_options.value_or(Names{"not recorded"}), ", "));
  add("Driver", device.driver);
  add("C++", fmt::format("{} {}", build.cxx_compiler, build.cxx_flags));
  add("CUDA", fmt::format("{} {}", build.cuda_compiler, build.cuda_flags));
  add("Build", fmt::format("study {}, commit {}", build.version, build.commit));
  add("Run",
      fmt::format("{}, {}, seed {}, margin {}{}", context.date, counted(context.rounds, "round"),
                  context.seed, margin_text(context.margin_percent),
                  results.complete ? "" : ", INCOMPLETE"));
  if (context.shard.count > 1) add("Shard", shard_text(context.shard));
  if (context.parts.size() > 1)
    add("Sittings", fmt::format("{}, each with ceilings of its own", context.parts.size()));
  add("Tools", listed(context.tools));
  return table;
}

}  // namespace

void add_method(Html& html, const Study& study) {
  for (const auto& text : split(trim(method), "\n\n")) html.element("p", text);
  html.nest("div class='columns'", [&] {
    for (const ResultsFile* file : at_most(most_files, study.files)) {
      const Results& results = file->results;
      html.nest("div", [&] {
        html.element("h4",
                     fmt::format("{}: {}", public_name(*file), platform_text(results.context)));
        html.add({context_table(results), Code{results.context.command}});
      });
    }
  });
  if (study.files.size() > most_files)
    html.element("p", fmt::format("And {} more files.", study.files.size() - most_files));
}

}  // namespace study
