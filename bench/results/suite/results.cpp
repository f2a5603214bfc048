#include "bench/results/suite/results.hpp"

#include <functional>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {

long capability_in(const std::string& text) {
  const auto at = text.rfind("sm_");
  return at == std::string::npos ? 0 : std::strtol(text.c_str() + at + 3, nullptr, 10);
}

std::string ceilings_text(const Ceilings& gbps) {
  const auto [copy, read, write] = gbps;
  return fmt::format("copy {}, read {}, write {} GB/s", rounded(copy), rounded(read),
                     rounded(write));
}

std::string kokkos_text(const Context& context) {
  return fmt::format("Kokkos {}{}", context.kokkos_version, aside(shortened(context.note, 120)));
}

std::string shard_text(const Shard& shard) {
  return fmt::format("{} {} of {}", shard.replicated ? "rank" : "shard", shard.index, shard.count);
}

std::string row_text(const Row& row) {
  return fmt::format("{} {}{}", name_of(row.impl), row.variant,
                     row.block.automatic() ? "" : " " + block_text(row.block));
}

std::string benchmark_name(const Row& row) {
  Names parts = split(case_text(row.of), ", ");
  for (auto& part : parts) part = replaced(part, " ", &part == parts.data() ? "/" : "-");
  parts.insert(parts.end(), {name_of(row.impl), row.variant, block_text(row.block)});
  return join(parts, "/");
}

bool same_configuration(const Row& a, const Row& b) {
  return a.of == b.of && a.impl == b.impl && a.variant == b.variant && a.block == b.block;
}

Index count_unfinished(std::span<const Row> rows) {
  return std::count_if(rows.begin(), rows.end(), std::mem_fn(&Row::unfinished));
}

Names marked_lines(std::string_view code, const std::string& example, const std::string& side) {
  const std::size_t mark = code.find(fmt::format("// [{} {}]", example, side));
  const std::size_t end = code.find("// [end]", mark);
  if (end == std::string_view::npos) return {};
  const std::size_t indent = mark - (code.rfind('\n', mark) + 1);
  const Names lines = split(code.substr(mark, end - mark), "\n");
  Names shown;
  for (std::size_t i = 1; i + 1 < lines.size(); ++i)
    shown.push_back(
        lines[i].substr(std::min({indent, lines[i].size(), lines[i].find_first_not_of(" \t")})));
  return shown;
}

Names kernels_of(const Results& results) {
  Names kernels;
  for (const Row& row : results.rows) add_once(kernels, row.of.kernel);
  return kernels;
}

Rows all_rows(const Results& results) {
  return mapped(results.rows, [](const Row& row) { return &row; });
}

std::vector<Rows> rows_by_case(const Results& results) {
  return grouped(all_rows(results), [](const Row* row) { return row->of; });
}

}  // namespace study
