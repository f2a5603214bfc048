#include "bench/cli/commands.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/values.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/records.hpp"

namespace study {
namespace {

template <class T, class Text>
std::string joined(const std::vector<T>& items, const Text& text_of) {
  return join(mapped(items, text_of), ",");
}

std::string memory_text(MemoryAmounts bytes) {
  return fmt::format("{} of host memory{}", bytes_text(bytes.host),
                     bytes.gpu > 0 ? fmt::format(" and {} on the GPU", bytes_text(bytes.gpu)) : "");
}

}  // namespace

std::string list_workloads(const FlagValues& values) {
  FlagValues shown = values;
  shown.emplace("kernel", "all");
  shown.emplace("impl", "all");
  const auto [selection, settings] = to_options(shown);
  Document document;
  Table records{{"kernel", "impl", "variant", "summary", "blocks"}, ""};
  for (const auto* workload : selection.kernels) {
    Table table{{"impl", "variant", "what it does", "blocks"}, "llll"};
    for (const Impl impl : selection.impls) {
      for (const auto& variant : workload->variants) {
        if (variant.impl != impl) continue;
        const std::string summary = variant.summary + (variant.on_request ? " (on request)" : "");
        const std::string blocks =
            variant.blocks.empty() ? "auto" : joined(variant.blocks, block_text);
        table.rows.push_back({name_of(impl), variant.name, summary, blocks});
        records.rows.push_back({workload->name, name_of(impl), variant.name, summary, blocks});
      }
    }
    document.emplace_back(Heading{fmt::format("{}: {}", workload->name, workload->summary)});
    document.emplace_back(Heading{
        fmt::format("--size {}; default {} {}, on the CPU {}{}", workload->size_format,
                    joined(workload->gpu_sizes, size_text), joined(workload->types, name_of<Type>),
                    joined(workload->host_sizes, size_text),
                    workload->inputs.empty() ? "" : "; --input " + join(workload->inputs, ","))});
    for (const auto& [name, summary, defaults] : workload->parameters)
      document.emplace_back(
          Lines{{fmt::format("--param {}: {}", params_list({{name, defaults}}), summary)}});
    document.emplace_back(table);
  }
  return in_format(document, records, settings.format);
}

std::string list_experiments(Format format) {
  Table table{{"experiment", "question"}, "ll"};
  for (const auto& experiment : experiments())
    table.rows.push_back({experiment.name, experiment.question});
  return in_format({table}, table, format);
}

std::string describe_plan(const Plan& plan, MemoryAmounts available, Format format) {
  Document document;
  Table records = case_records("impl,variant,block,skipped,host_bytes,gpu_bytes", "");
  for (const auto& planned : plan) {
    const Case& of = planned.of;
    const MemoryAmounts needs = memory_needed(planned);
    Table table{{"impl", "variant", "blocks", "skipped because"}, "llll"};
    for (const auto& configuration : planned.configurations) {
      const Row& row = configuration.row;
      const Names line{name_of(row.impl), row.variant, block_text(row.block), row.reason};
      const bool continues = !table.rows.empty() && table.rows.back()[0] == line[0] &&
                             table.rows.back()[1] == line[1] && table.rows.back()[3] == line[3];
      if (continues) {
        table.rows.back()[2] += "," + line[2];
      } else {
        table.rows.push_back(line);
      }
      add_record(records, of, {line, {fixed(needs.host, 0), fixed(needs.gpu, 0)}}, format);
    }
    document.emplace_back(Heading{fmt::format("{}: needs {}", case_text(of), memory_text(needs))});
    document.emplace_back(table);
  }
  document.emplace_back(
      Lines{{fmt::format("{}; nothing was run. Free: {}.",
                         counted(static_cast<long long>(records.rows.size()), "configuration"),
                         memory_text(available))}});
  return in_format(document, records, format);
}

}  // namespace study
