#include "bench/render/sweep_table.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "bench/analysis/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

struct Sides {
  Rows left;
  Rows right;
};

Names side_header(const std::string& name, const Row& any) {
  return {name, "time", "again", "a launch", "GB/s", "GFLOP/s", "of " + name_of(any.ceiling), ""};
}

Names side_cells(const Row* row, const Context& context, const Notes& notes) {
  if (row == nullptr) return Names(8);
  const bool timed = row->timed();
  const bool is_twin = row->impl == Impl::native || row->impl == Impl::kokkos;
  const auto share = timed ? ceiling_share(*row, context) : std::nullopt;
  return {is_twin ? row->variant : name_of(row->impl) + " " + row->variant,
          time_cell(*row),
          row->later_samples.empty() ? "" : time_text(median(row->later_samples)),
          timed && row->counts_launches ? time_text(per_launch_us(*row)) : "",
          timed && row->ceiling != Ceiling::none ? rounded(gbps(*row)) : "",
          timed && row->compute_bound ? rounded(gflops(*row)) : "",
          share ? percent_text(*share) : "",
          notes.marks(*row)};
}

// An implementation that could not run at all gets its note and no lines.
Rows worth_showing(const Rows& rows) {
  std::vector<Impl> active;
  for (const Row* row : rows) {
    if (row->status != Status::skipped) add_once(active, row->impl);
  }
  return all_where(rows, [&](const Row* row) { return contains(active, row->impl); });
}

std::string launch_difference(const Row& row, const Rows& rows) {
  for (const Row* twin : rows) {
    if (!row.counts_launches || !row.timed() || !twin->timed() || twin->impl != Impl::native ||
        twin->variant != row.twin)
      continue;
    const double difference = per_launch_us(row) - per_launch_us(*twin);
    return fmt::format("{}{} us", difference < 0 ? "" : "+", fixed(difference, 2));
  }
  return "";
}

}  // namespace

std::string time_cell(const Row& row) {
  if (row.timed()) return time_text(median_us(row));
  if (row.status == Status::ok) return "verified";
  return row.status == Status::failed ? "FAILED" : "skipped";
}

Lines caveat_lines(const MeasuredCase& measured) {
  Lines lines;
  for (const Caveat& caveat : measured.own_caveats())
    lines.lines.push_back(caveat_sentence(caveat));
  return lines;
}

Document verdict_document(const MeasuredCase& measured) {
  Table table{{"Kokkos / native", "time ratio", "95% interval", "verdict", "compares", "caveats"},
              "lrllll"};
  const auto add = [&](const std::string& basis, const Verdict& verdict) {
    const auto name = [](const Row* row) {
      return row_text(*row).substr(name_of(row->impl).size() + 1);
    };
    table.rows.push_back({basis, fixed(verdict.ratio.value, 3), interval_text(verdict.ratio),
                          verdict_text(verdict, measured.context().margin_percent),
                          fmt::format("{} / {}", name(verdict.subject), name(verdict.baseline)),
                          caveat_ids(verdict.caveats)});
  };
  for (const auto& verdict : measured.verdicts) add(name_of(verdict.basis), verdict);
  if (measured.against_vendor) add("native / vendor", *measured.against_vendor);
  return {table, caveat_lines(measured)};
}

Table sweep_table(const Rows& rows, const Context& context, const Notes& notes) {
  const Rows shown = worth_showing(rows);
  const bool has_native = std::any_of(shown.begin(), shown.end(),
                                      [](const Row* row) { return row->impl == Impl::native; });
  // Lines are ordered by algorithm, then by block.
  Names algorithms;
  std::map<std::tuple<bool, std::ptrdiff_t, int, Index, Block>, Sides> lines;
  for (const Row* row : shown) {
    const bool is_extra = row->impl == Impl::vendor || row->impl == Impl::host;
    const std::string algorithm = has_native && !row->twin.empty() ? row->twin : row->variant;
    add_once(algorithms, algorithm);
    const auto position =
        std::find(algorithms.begin(), algorithms.end(), algorithm) - algorithms.begin();
    Sides& sides = lines[{is_extra, position, row->block.rank(), row->block.threads(), row->block}];
    (row->impl == Impl::kokkos || (is_extra && !has_native) ? sides.right : sides.left)
        .push_back(row);
  }

  Table table{{"block"}, "llrrrrrrllrrrrrrlr"};
  append(table.header, side_header("native", *rows.front()));
  const bool has_kokkos = std::any_of(shown.begin(), shown.end(),
                                      [](const Row* row) { return row->impl == Impl::kokkos; });
  append(table.header, side_header(has_kokkos ? "Kokkos" : "variant", *rows.front()));
  table.header.emplace_back("over native");
  for (const auto& [key, sides] : lines) {
    for (std::size_t i = 0; i < std::max(sides.left.size(), sides.right.size()); ++i) {
      Names cells{block_text(std::get<Block>(key))};
      for (const Rows* side : {&sides.left, &sides.right}) {
        append(cells, side_cells(i < side->size() ? (*side)[i] : nullptr, context, notes));
      }
      if (i < sides.right.size()) cells.push_back(launch_difference(*sides.right[i], shown));
      table.rows.push_back(cells);
    }
  }
  return table;
}

}  // namespace study
