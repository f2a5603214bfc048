#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/plan/memory_needs.hpp"
#include "bench/render/records.hpp"

namespace study {
namespace {

std::string memory_text(MemoryAmounts bytes) {
  return fmt::format("{} of host memory{}", bytes_text(bytes.host),
                     bytes.gpu > 0 ? fmt::format(" and {} on the GPU", bytes_text(bytes.gpu)) : "");
}

}  // namespace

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
  document.emplace_back(Lines{
      {fmt::format("{}; nothing was run. Free: {}.",
                   counted(std::ssize(records.rows), "configuration"), memory_text(available))}});
  return in_format(document, records, format);
}

}  // namespace study
