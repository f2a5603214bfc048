#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/cli/options/values.hpp"
#include "bench/render/records.hpp"

namespace study {
namespace {

template <class T, class Text>
std::string joined(const std::vector<T>& items, const Text& text_of) {
  return join(mapped(items, text_of), ",");
}

}  // namespace

ExitCode execute(const ListCommand& command) {
  Document document;
  Table records{{"kernel", "impl", "variant", "summary", "blocks"}, ""};
  for (const auto* workload : command.kernels) {
    Table table{{"impl", "variant", "what it does", "blocks"}, "llll"};
    for (const Impl impl : command.impls) {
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
  print(in_format(document, records, command.format));
  return ExitCode::done;
}

}  // namespace study
