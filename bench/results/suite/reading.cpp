#include "bench/results/suite/reading.hpp"

#include "bench/base/lists.hpp"
#include "bench/results/field_reader.hpp"

namespace study {
namespace {

// The cases of the suite that declare `should_reach_ceiling`, for a file from before that field.
bool was_bound_by_memory(const Case& of) {
  static const Names regular{"clear",   "copy",      "dot",       "histogram", "reduce2d",
                             "stencil", "stencil3d", "transpose", "triad",     "vecadd"};
  return contains(regular, of.kernel) || (of.kernel == "spmv" && of.input == "27-point");
}

// The fields whose default in an older file depends on others.
void fill_in_older_row(const JsonField& json, Row& row) {
  if (json["backend"].is_null() && row.impl == Impl::host) row.backend = Backend::host;
  if (json["counts_launches"].is_null()) row.counts_launches = !json["per_launch_us"].is_null();
  if (json["should_reach_ceiling"].is_null())
    row.should_reach_ceiling = was_bound_by_memory(row.of);
}

}  // namespace

Row read_row(const JsonField& json) {
  Row row;
  const FieldReader field(json);
  visit_fields(row, field);
  fill_in_older_row(json, row);
  if (row.of.size.empty() || row.of.size.size() > 8)
    json["size"].refuse("a list of 1 to 8 extents");
  if (row.copy_in_samples.size() != row.copy_out_samples.size())
    json["copy_out_samples_us"].refuse("as long as copy_in_samples_us");
  if (row.samples.empty() && !json["median_us"].is_null() && row.status == Status::ok)
    json["samples_us"].refuse("the samples behind median_us");
  return row;
}

Results read_all_but_rows(const JsonField& file) {
  Results results;
  results.context.margin_percent = 2;  // for a file that names none
  const FieldReader field(file);
  field("complete", results.complete, rule::required);
  field("context", results.context, rule::required);
  field("sources", results.sources);
  field("shared_sources", results.sources);
  field.group("experiment", [&](const FieldReader& experiment) {
    experiment("name", results.experiment);
    experiment("conclusion", results.conclusion);
  });
  return results;
}

}  // namespace study
