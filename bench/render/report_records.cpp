#include "bench/render/report_records.hpp"

#include "bench/analysis/brief/projection.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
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

  void operator()(const std::string& key, double value, const Rule& /*rule*/ = {}) {
    names.push_back(key == "time_us" ? "counted_time_us" : key);
    cells.push_back(fmt::format("{:.12g}", value));
  }
};

CounterColumns columns_of(const Counters& counters) {
  CounterColumns columns;
  visit_fields(counters, columns);
  return columns;
}

Names time_cells(const Row& row, const Context& context) {
  if (!row.timed()) return Names(4);
  const auto share = ceiling_share(row, context);
  return {number_cell(median_us(row)), number_cell(gbps(row)), number_cell(gflops(row)),
          share ? number_cell(*share) : ""};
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
  const Names counters = columns_of({}).names;
  Table records = case_records(fmt::format("{},{},caveats", row_columns, join(counters, ",")),
                               "lllllllllrrrrrllrrrr" + std::string(counters.size(), 'r') + "j");
  for (const ResultsFile* file : study.files) {
    const Context& context = file->results.context;
    const Names run{public_name(*file), context.device.name, context.kokkos_version, context.note};
    for (const MeasuredCase& measured : measured_cases(file->results)) {
      for (const Row* row : measured.rows) {
        const Names what{name_of(row->impl), row->variant, block_text(row->block),
                         name_of(row->status), row->reason};
        const auto& counted = row->counters;
        add_record(records, row->of,
                   {run,
                    what,
                    time_cells(*row, context),
                    launch_cells(*row),
                    counted ? columns_of(*counted).cells : Names(counters.size()),
                    {caveats_cell(measured.caveats_on(*row), format)}},
                   format);
      }
    }
  }
  return records;
}

Table projection_records(const Study& study, const Mix& mix) {
  Table records{split("mix,device,kokkos_version,note,stage,ratio,low,high,uncovered_share", ","),
                "lllllrrrr"};
  for (const StagedRun& run : staged(study, study.runs.size()).runs) {
    const Context& context = run.run->context();
    for (const Stage stage : all_stages) {
      const auto projection = project(mix, run, stage);
      if (!projection) continue;
      const auto [value, low, high] = projection->whole;
      records.rows.push_back({mix.name, context.device.name, context.kokkos_version, context.note,
                              name_of(stage), number_cell(value), number_cell(low),
                              number_cell(high), number_cell(projection->uncovered)});
    }
  }
  return records;
}

}  // namespace study
