#include "bench/results/suite/reading.hpp"

#include "bench/base/error.hpp"
#include "bench/results/field_reader.hpp"
#include "bench/results/migration.hpp"

namespace study {

Row read_row(const JsonField& json) {
  Row row;
  const FieldReader field(json);
  visit_fields(row, field);
  migrate(json, row);
  if (row.of.size.empty() || row.of.size.size() > 8)
    json["size"].refuse("a list of 1 to 8 extents");
  if (row.copy_in_samples.size() != row.copy_out_samples.size())
    json["copy_out_samples_us"].refuse("as long as copy_in_samples_us");
  if (row.samples.empty() && !json["median_us"].is_null() && row.status == Status::ok)
    json["samples_us"].refuse("the samples behind median_us");
  return row;
}

Results read_results_around(std::vector<Row> rows, const JsonField& file) {
  Results results{.rows = std::move(rows)};
  const FieldReader field(file);
  field("complete", results.complete, rule::required);
  field("context", results.context, rule::required);
  field("workloads", results.workloads);
  field("rules", results.rules);
  field("sources", results.sources);
  field("shared_sources", results.sources);
  field.group("experiment", [&](const FieldReader& experiment) {
    experiment("name", results.experiment);
    experiment("conclusion", results.conclusion);
  });
  for (const Row& row : results.rows) {
    if (row.part > 0 && row.part >= std::ssize(results.context.parts))
      throw BadInput("a row names part {}, which context.parts lacks", row.part);
  }
  migrate(file, results);
  return results;
}

}  // namespace study
