// What `study compare` prints for two traces.
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/short_names.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

constexpr std::size_t most_shown = 20;

std::string outcome_of(const TimeChange& change) {
  if (!change.shift) return change.before_us > 0 ? "only-old" : "only-new";
  return outcome_of_change(change.shift->ratio);
}

Table records_of(const TraceComparison& comparison) {
  Table records{split("kind,name,verdict,old_us,new_us,ratio,ci_low,ci_high,launch_change", ","),
                "lllrrrrrl"};
  for (const TimeChange& change : comparison.changes) {
    Names row{change.is_kernel ? "kernel" : "program", change.name, outcome_of(change),
              number_cell(change.before_us), number_cell(change.after_us)};
    append(row, change.shift ? ratio_cells(change.shift->ratio) : Names(3));
    row.push_back(change.launch_change);
    records.rows.push_back(row);
  }
  return records;
}

std::string description(const char* age, const TraceAnalysis& own, const TraceAnalysis& other) {
  const Program& program = own.listed[compared_program(own.trace, other.trace)];
  Names ids;
  for (const FindingText& finding : findings_in_words(own, program)) add_once(ids, finding.id);
  return fmt::format("{}: {}{}{}; findings: {}", age, name_apart_from(own.file, other.file),
                     aside(platform_text(program)), aside(own.trace.context.note),
                     ids.empty() ? "none" : listed(ids));
}

}  // namespace

std::string render_trace_comparison(const TraceComparison& comparison, Format format) {
  Table table{{"time of", "old", "new", "new / old", "interval", "verdict", "what changed"},
              "lrrrlll"};
  const auto shown = at_most(most_shown, comparison.changes);
  const Names names = short_names(mapped(shown, &TimeChange::name), 40);
  for (const TimeChange& change : shown)
    table.rows.push_back({names[table.rows.size()], time_text(change.before_us),
                          time_text(change.after_us),
                          change.shift ? fixed(change.shift->ratio.value, 3) : "",
                          change.shift ? interval_text(change.shift->ratio) : "",
                          outcome_of(change), change.launch_change});
  Document document{Lines{{description("Old", *comparison.before, *comparison.after),
                           description("New", *comparison.after, *comparison.before)}},
                    Lines{mapped(comparison.warnings,
                                 [](const std::string& text) { return "Warning: " + text; })},
                    table};
  if (comparison.is_of_whole_runs)
    document.emplace_back(
        Lines{{"One trace has no phases, so these are the times of the whole runs."}});
  if (comparison.changes.size() > most_shown)
    document.emplace_back(Lines{{"--format csv lists every kernel."}});
  return in_format(document, records_of(comparison), format);
}

}  // namespace study
