// The CSV view of a run: a line for each row.
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr auto columns =
    "kernel,impl,variant,type,size,block,steps,input,memory,timer,cache,status,reason,bytes,flops,"
    "median_us,gbps,gflops,ceiling_share,later_us,copy_in_us,copy_out_us,diagnoses,caveats";

Names cells_of(const Row& row, const Context& context, const Caveats& caveats) {
  const Case& of = row.of;
  Names cells{of.kernel, name_of(row.impl), row.variant, name_of(of.type), size_text(of.size)};
  append(cells, {block_text(row.block), std::to_string(of.steps), of.input, name_of(of.memory),
                 name_of(of.timer), name_of(of.cache), name_of(row.status), row.reason});
  const auto time = [](const Samples& us) { return us.empty() ? "" : number_cell(median(us)); };
  const auto rate = [&](auto rate_of) { return row.timed() ? number_cell(rate_of(row)) : ""; };
  const auto share = row.timed() ? ceiling_share(row, context) : std::nullopt;
  append(cells, {fixed(row.cost.bytes, 0), fixed(row.cost.flops, 0), time(row.samples), rate(gbps),
                 rate(gflops), share ? number_cell(*share) : ""});
  append(cells, {time(row.later_samples), time(row.copy_in_samples), time(row.copy_out_samples)});
  const Names ids = mapped(diagnose(row, context), [](auto& one) { return name_of(one.symptom); });
  append(cells, {join(ids, " "), caveats_cell(caveats, Format::csv)});
  return cells;
}

}  // namespace

std::string render_csv(const Results& results) {
  std::map<const Row*, Caveats> caveats;
  for (const MeasuredCase& measured : measured_cases(results)) {
    for (const Row* row : measured.rows) caveats[row] = measured.caveats_on(*row);
  }
  Table records{split(columns, ","), ""};
  for (const Row& row : results.rows)
    add_row(records, cells_of(row, results.context, caveats[&row]), row.of.params, Format::csv);
  return in_format({}, records, Format::csv);
}

}  // namespace study
