#include "bench/render/sweep_table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/faithful_port.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

Names side_cells(const Row* row, const Context& context, const Notes& notes) {
  const bool timed = row->timed();
  const bool is_twin = row->impl == Impl::native || row->impl == Impl::kokkos;
  const auto share = timed ? ceiling_share(*row, context) : std::nullopt;
  return {is_twin ? row->variant : variant_name(*row),
          time_cell(*row),
          row->later_samples.empty() ? "" : time_text(median(row->later_samples)),
          timed && row->counts_launches ? time_text(per_launch_us(*row)) : "",
          timed && row->ceiling != Ceiling::none ? rounded(gbps(*row)) : "",
          timed && row->compute_bound ? rounded(gflops(*row)) : "",
          share ? percent_text(*share) : "",
          notes.marks(*row)};
}

std::string launch_difference(const Row& row, const Rows& rows) {
  const Row* twin = first_where(rows, [&](const Row* each) {
    return each->timed() && each->impl == Impl::native && each->variant == row.twin;
  });
  if (twin == nullptr || !row.timed()) return "";
  return fmt::format("{:+.2f} us", per_launch_us(row) - per_launch_us(*twin));
}

std::string name_within_model(const Row* row) {
  return row_text(*row).substr(name_of(row->impl).size() + 1);
}

Lines twin_lines(const MeasuredCase& measured) {
  if (measured.twin_range().empty()) return {};
  const Verdict& worst = *measured.highest_twins();
  return paragraph("Like for like, the twins span {}; the highest is {} / {}.",
                   measured.twin_range(), name_within_model(worst.subject),
                   name_within_model(worst.baseline));
}

// Nothing where the faithful port's two rows are those of `as-written`.
Lines faithful_port_lines(const MeasuredCase& measured) {
  const auto written = verdict_on(Basis::as_written, measured.verdicts);
  if (!written) return {};
  const auto port = faithful_port(measured);
  if (has_trap(measured))
    return paragraph(
        "As written, Kokkos uses a convenient call that does other work than the textbook "
        "kernel.{}",
        port ? fmt::format(" The faithful port, {}, takes {} that kernel's time.",
                           name_within_model(port->subject), ratio_text(port->ratio.value))
             : "");
  if (!port || port->baseline == written->baseline) return {};
  return paragraph("As written, Kokkos takes {} the time of its partner in CUDA, {}{}.",
                   ratio_text(port->ratio.value), name_within_model(port->baseline),
                   aside(port->baseline->summary));
}

}  // namespace

Lines caveat_lines(const MeasuredCase& measured) {
  return {mapped(measured.own_caveats(), [](const Caveat& each) { return caveat_sentence(each); })};
}

Document verdict_document(const MeasuredCase& measured) {
  Table table{{"Kokkos / native", "time ratio", "95% interval", "verdict", "compares", "caveats"},
              "lrllll"};
  const auto add = [&](const std::string& basis, const Verdict& verdict) {
    table.rows.push_back({basis, fixed(verdict.ratio.value, 3), interval_text(verdict.ratio),
                          verdict_text(verdict.ratio, measured.context().margin_percent),
                          fmt::format("{} / {}", name_within_model(verdict.subject),
                                      name_within_model(verdict.baseline)),
                          caveat_ids(verdict.caveats)});
  };
  for (const auto& verdict : measured.verdicts) add(name_of(verdict.basis), verdict);
  if (measured.against_vendor) add("native / vendor", *measured.against_vendor);
  return {table, faithful_port_lines(measured), twin_lines(measured), caveat_lines(measured)};
}

Table twin_table(const MeasuredCase& measured) {
  Table table{{"Kokkos", "its twin", "time ratio", "95% interval", "verdict"}, "llrll"};
  for (const Verdict& pair : measured.twins)
    table.rows.push_back({name_within_model(pair.subject), name_within_model(pair.baseline),
                          fixed(pair.ratio.value, 3), interval_text(pair.ratio),
                          verdict_text(pair.ratio, measured.context().margin_percent)});
  return table;
}

Table sweep_table(const MeasuredCase& measured, const Notes& notes) {
  const Context& context = measured.context();
  // An implementation that could not run at all gets its note and no lines.
  std::set<Impl> active;
  for (const Row* row : measured.rows) {
    if (row->status != Status::skipped) active.insert(row->impl);
  }
  const Rows shown =
      all_where(measured.rows, [&](auto* row) { return active.contains(row->impl); });
  const bool has_native = active.contains(Impl::native);
  // Lines are ordered by algorithm, then by block.
  Names algorithms;
  std::map<std::tuple<bool, std::ptrdiff_t, int, Index, Block>, std::array<Rows, 2>> lines;
  for (const Row* row : shown) {
    const bool is_extra = row->impl != Impl::native && row->impl != Impl::kokkos;
    const std::string algorithm = has_native && !row->twin.empty() ? row->twin : row->variant;
    add_once(algorithms, algorithm);
    const auto position = std::ranges::find(algorithms, algorithm) - algorithms.begin();
    auto& [left, right] =
        lines[{is_extra, position, row->block.rank(), row->block.threads(), row->block}];
    (row->impl == Impl::kokkos || (is_extra && !has_native) ? right : left).push_back(row);
  }

  const std::string ceiling = "of " + name_of(measured.rows.front()->ceiling);
  Table table{{"block"}, "llrrrrrrllrrrrrrlr"};
  for (const char* side : {"native", active.contains(Impl::kokkos) ? "Kokkos" : "variant"})
    append(table.header, {side, "time", "again", "a launch", "GB/s", "GFLOP/s", ceiling, ""});
  table.header.emplace_back("over native");
  for (const auto& [key, sides] : lines) {
    const auto& [left, right] = sides;
    for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
      Names cells{block_text(std::get<Block>(key))};
      for (const Rows& side : sides)
        append(cells, i < side.size() ? side_cells(side[i], context, notes) : Names(8));
      if (i < right.size() && right[i]->counts_launches)
        cells.push_back(launch_difference(*right[i], shown));
      table.rows.push_back(cells);
    }
  }
  return table;
}

}  // namespace study
