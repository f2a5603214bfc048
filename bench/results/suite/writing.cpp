#include "bench/results/suite/writing.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/field_writer.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

Json row_json(const Row& row, const Context& context, const Derived& derived) {
  FieldWriter field(60);
  visit_fields(row, field);
  if (!context.parts.empty()) field.json["part"] = row.part;
  const bool timed = row.timed();
  const auto share = timed ? ceiling_share(row, context) : std::nullopt;
  field.add("median_us", timed ? Json(median_us(row)) : Json());
  field.add("gbps", timed ? Json(gbps(row)) : Json());
  field.add("gflops", timed ? Json(gflops(row)) : Json());
  field.add("ceiling_share", share ? Json(*share) : Json());
  field.add("fits_in_cache", fits_in_cache(row, context));
  if (timed && row.counts_launches) field.add("per_launch_us", per_launch_us(row));
  Json diagnoses = Json::array();
  for (const FindingText& each : derived.diagnose(row))
    diagnoses.push_back({{"id", each.id}, {"evidence", each.evidence}, {"remedy", each.remedy}});
  field.add("diagnoses", std::move(diagnoses));
  return std::move(field.json);
}

Json verdict_json(const Verdict& verdict) {
  FieldWriter field(16);
  visit_fields(verdict.subject->of, field);
  const auto& interval = verdict.ratio.interval;
  field("basis", verdict.basis);
  field.add("ratio", verdict.ratio.value);
  field.add("ci", interval ? Json{interval->low, interval->high} : Json());
  field("verdict", verdict.outcome);
  field.group("subject", [&](FieldWriter& row) { visit_configuration(*verdict.subject, row); });
  field.group("baseline", [&](FieldWriter& row) { visit_configuration(*verdict.baseline, row); });
  Json caveats = Json::array();
  for (const auto& [id, evidence] : verdict.caveats)
    caveats.push_back({{"id", name_of(id)}, {"evidence", evidence}});
  field.add("caveats", std::move(caveats));
  return std::move(field.json);
}

// An item a line, so that a file is short and its diffs can be read.
void append_list(std::string& text, const char* key, const auto& items, const auto& json_of) {
  text += fmt::format(",\n \"{}\": [", key);
  for (const auto& item : items)
    text.append(&item == items.data() ? "\n  " : ",\n  ").append(dump(json_of(item)));
  text += items.empty() ? "]" : "\n ]";
}

}  // namespace

std::string results_text(const Results& results, const Derived& derived) {
  Json head{{"schema", results_schema},
            {"complete", results.complete},
            {"context", FieldWriter::json_of(results.context)}};
  if (!results.experiment.empty())
    head["experiment"] = {{"name", results.experiment}, {"conclusion", results.conclusion}};
  std::string text = dump(head, 1);
  text.erase(text.rfind("\n}"));
  append_list(text, "results", results.rows,
              [&](const Row& row) { return row_json(row, results.context, derived); });
  append_list(text, "verdicts", derived.verdicts, verdict_json);
  append_list(text, "vendor_verdicts", derived.vendor_verdicts, verdict_json);
  append_list(text, "twin_verdicts", derived.twin_verdicts, verdict_json);
  const auto fields_of = [](const auto& item) { return FieldWriter::json_of(item); };
  append_list(text, "workloads", results.workloads, fields_of);
  append_list(text, "rules", results.rules, fields_of);
  if (!results.compilations.empty())
    append_list(text, "compilations", results.compilations, fields_of);
  // Apart, so that `sources` has only the files of variants, as scripts expect.
  append_list(text, "sources", all_where(results.sources, std::not_fn(&Source::shared)), fields_of);
  append_list(text, "shared_sources", all_where(results.sources, std::mem_fn(&Source::shared)),
              fields_of);
  text += "\n}\n";
  return text;
}

}  // namespace study
