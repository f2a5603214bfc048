#include "bench/analysis/diagnoses.hpp"
#include "bench/analysis/measured_case.hpp"
#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

std::string median_if_taken(const Samples& samples) {
  return samples.empty() ? "" : number_cell(median(samples));
}

}  // namespace

std::string render_csv(const Results& results) {
  Table table{
      split("kernel,impl,variant,type,size,block,steps,input,memory,timer,cache,status,"
            "reason,bytes,flops,"
            "median_us,gbps,gflops,ceiling_share,later_us,copy_in_us,copy_out_us,diagnoses,caveats",
            ","),
      ""};
  std::map<const Row*, Caveats> caveats;
  for (const MeasuredCase& measured : measured_cases(results)) {
    for (const Row* row : measured.rows) caveats[row] = measured.caveats_on(*row);
  }
  for (const Row& row : results.rows) {
    Names symptoms;
    for (const auto& found : diagnose(row, results.context))
      symptoms.push_back(name_of(found.symptom));
    const auto share = row.timed() ? ceiling_share(row, results.context) : std::nullopt;
    table.rows.push_back({row.of.kernel,
                          name_of(row.impl),
                          row.variant,
                          name_of(row.of.type),
                          size_text(row.of.size),
                          block_text(row.block),
                          std::to_string(row.of.steps),
                          row.of.input,
                          name_of(row.of.memory),
                          name_of(row.of.timer),
                          name_of(row.of.cache),
                          name_of(row.status),
                          row.reason,
                          fixed(row.cost.bytes, 0),
                          fixed(row.cost.flops, 0),
                          median_if_taken(row.samples),
                          row.timed() ? number_cell(gbps(row)) : "",
                          row.timed() ? number_cell(gflops(row)) : "",
                          share ? number_cell(*share) : "",
                          median_if_taken(row.later_samples),
                          median_if_taken(row.copy_in_samples),
                          median_if_taken(row.copy_out_samples),
                          join(symptoms, " "),
                          caveats_cell(caveats[&row], Format::csv)});
  }
  return as_csv(table);
}

}  // namespace study
