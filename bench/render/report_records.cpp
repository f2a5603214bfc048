// The records of runs and reports, for --format csv and json.
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/overview.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/results/suite/fields.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr auto row_columns =
    "file,device,kokkos_version,note,impl,variant,block,status,reason,median_us,gbps,gflops,"
    "ceiling_share,launches,launched_grid,launched_block,registers,shared_bytes,local_bytes,"
    "occupancy";

// A counter's name and cell, under the results file's own names.
struct CounterColumns {
  Names names{};
  Names cells{};

  explicit CounterColumns(const Counters& counters) { visit_fields(counters, *this); }

  void operator()(const std::string& key, double value, const Rule& rule = {}) {
    names.push_back(key == "time_us" ? "counted_time_us" : key);
    cells.push_back(rule.only_if_set && value == 0 ? "" : fmt::format("{:.12g}", value));
  }
};

Names rate_cells(const Row& row, const Context& context) {
  if (!row.timed()) return Names(3);
  const auto share = ceiling_share(row, context);
  return {number_cell(gbps(row)), number_cell(gflops(row)), share ? number_cell(*share) : ""};
}

Names launch_cells(const Row& row) {
  const KernelLaunch* launch = main_launch(row);
  if (launch == nullptr) return Names(7);
  return {std::to_string(launch_count(row)),
          block_text(launch->grid),
          block_text(launch->block),
          std::to_string(launch->registers),
          std::to_string(launch->shared_bytes),
          std::to_string(launch->local_bytes),
          number_cell(launch->occupancy)};
}

constexpr auto run_columns =
    "kernel,impl,variant,type,size,block,steps,input,memory,timer,cache,status,reason,bytes,flops,"
    "median_us,gbps,gflops,ceiling_share,later_us,copy_in_us,copy_out_us,diagnoses,caveats";

Names run_cells(const Row& row, const Context& context, const Caveats& caveats) {
  const Case& of = row.of;
  Names cells{of.kernel, name_of(row.impl), row.variant, name_of(of.type), size_text(of.size)};
  append(cells, {block_text(row.block), std::to_string(of.steps), of.input, name_of(of.memory),
                 name_of(of.timer), name_of(of.cache), name_of(row.status), row.reason});
  const auto time = [](const Samples& us) { return us.empty() ? "" : number_cell(median(us)); };
  append(cells, {fixed(row.cost.bytes, 0), fixed(row.cost.flops, 0), time(row.samples)});
  append(cells, rate_cells(row, context));
  append(cells, {time(row.later_samples), time(row.copy_in_samples), time(row.copy_out_samples)});
  const Names ids = mapped(diagnose(row, context), [](auto& one) { return name_of(one.symptom); });
  append(cells, {join(ids, " "), caveats_cell(caveats, Format::csv)});
  return cells;
}

}  // namespace

Table verdict_records(const Study& study, Format format) {
  Table records = case_records(
      "device,kokkos_version,basis,verdict,ratio,ci_low,ci_high,note,caveats", "llllrrrlj");
  for (const Run& run : study.runs) {
    const Names platform{run.context().device.name, run.context().kokkos_version};
    for (const auto& [of, measured] : run.cases) {
      for (const Verdict& verdict : measured.verdicts) {
        const Names words{name_of(verdict.basis), name_of(verdict.outcome)};
        const Names remarks{run.context().note, caveats_cell(verdict.caveats, format)};
        add_record(records, of, {platform, words, ratio_cells(verdict.ratio), remarks}, format);
      }
    }
  }
  return records;
}

Table row_records(const Study& study, Format format) {
  const Names counters = CounterColumns(Counters{}).names;
  Table records = case_records(fmt::format("{},{},caveats", row_columns, join(counters, ",")),
                               "lllllllllrrrrrllrrrr" + std::string(counters.size(), 'r') + "j");
  for (const ResultsFile* file : study.files) {
    const Context& context = file->results.context;
    const Names run{public_name(*file), context.device.name, context.kokkos_version, context.note};
    for (const MeasuredCase& measured : measured_cases(file->results)) {
      for (const Row* row : measured.rows) {
        const Names what{name_of(row->impl), row->variant, block_text(row->block),
                         name_of(row->status), row->reason};
        const Names time{row->timed() ? number_cell(median_us(*row)) : ""};
        const Names counts =
            row->counters ? CounterColumns(*row->counters).cells : Names(counters.size());
        const Names doubts{caveats_cell(measured.caveats_on(*row), format)};
        add_record(records, row->of,
                   {run, what, time, rate_cells(*row, context), launch_cells(*row), counts, doubts},
                   format);
      }
    }
  }
  return records;
}

std::string render_csv(const Results& results) {
  std::map<const Row*, Caveats> caveats;
  for (const MeasuredCase& measured : measured_cases(results)) {
    for (const Row* row : measured.rows) caveats[row] = measured.caveats_on(*row);
  }
  Table records{split(run_columns, ","), ""};
  for (const Row& row : results.rows)
    add_row(records, run_cells(row, results.context, caveats[&row]), row.of.params, Format::csv);
  return in_format({}, records, Format::csv);
}

}  // namespace study
