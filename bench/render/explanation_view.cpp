#include "bench/render/explanation_view.hpp"

#include "bench/analysis/caveats.hpp"
#include "bench/analysis/evidence.hpp"
#include "bench/analysis/study.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/sweep_table.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

std::string differences_text(const Evidence& evidence) {
  Names parts;
  for (const auto& [what, from, to] : evidence.differences)
    parts.push_back(fmt::format("{} {} -> {}", what, from, to));
  return join(parts, ", ");
}

std::string timed_text(const Row& row) {
  return fmt::format("{} ({})", row_text(row), time_text(median_us(row)));
}

void add_steps(Document& document, const Explanation& explanation, const Step& whole,
               double margin) {
  Table table{{"step", "factor", "95% interval", "from", "to"}, "lrlll"};
  Lines readings;
  const auto add_row = [&](const std::string& mark, const Step& step) {
    table.rows.push_back({mark + name_of(step.kind), fixed(step.ratio.value, 3),
                          interval_text(step.ratio), timed_text(*step.from), timed_text(*step.to)});
  };
  for (const Step& step : explanation.steps) {
    const std::string mark = fmt::format("{}. ", table.rows.size() + 1);
    add_row(mark, step);
    const Evidence evidence = evidence_for(step, margin);
    const std::string differences = differences_text(evidence);
    readings.lines.push_back(
        fmt::format("Step {}: {}{}", table.rows.size(), evidence.reading,
                    differences.empty() ? "" : " Recorded: " + differences + "."));
  }
  add_row("= ", whole);
  if (explanation.steps.empty())
    readings.lines.emplace_back(
        "Unexplained: the textbook kernel was not timed, so the gap cannot be split.");
  document.emplace_back(table);
  document.emplace_back(readings);
}

void add_fixes(Document& document, const Explanation& explanation, double margin) {
  for (const Fix& fix : explanation.fixes) {
    const Row& row = *fix.row;
    document.emplace_back(Lines{{fmt::format(
        "{}{}{} is {} as fast ({}){}",
        fix.keeps_algorithm ? "Fix, with the same algorithm: " : "Fix, with another kernel: ",
        row_text(row), row.summary.empty() ? "" : " (" + row.summary + ")",
        ratio_text(fix.gain.value), interval_text(fix.gain),
        fix.left
            ? fmt::format(", and takes {} the time of best native.", ratio_text(fix.left->value))
            : ".")}});
    if (const auto line = policy_line(row); !line.empty()) document.emplace_back(Code{line});
  }
  if (explanation.fixes.empty())
    document.emplace_back(Lines{{fmt::format(
        "No fix: no measured Kokkos variant surely beats it by over {:g}%.", margin)}});
}

void add_records(Table& records, const MeasuredCase& measured, Format format) {
  const double margin = measured.context().margin_percent;
  const Explanation explanation = explain(measured.rows, margin);
  const auto add = [&](const std::string& kind, const Row& from, const Row& to, const Ratio& ratio,
                       const Names& rest) {
    Names cells = case_cells(from.of);
    append(cells, {kind, row_text(from), row_text(to)});
    append(cells, ratio_cells(ratio));
    append(cells, rest);
    Caveats caveats = measured.caveats_on(from);
    for (const Caveat& caveat : measured.caveats_on(to)) add_once(caveats, caveat);
    cells.push_back(caveats_cell(caveats, format));
    records.rows.push_back(cells);
  };
  for (const Step& step : explanation.steps) {
    const Evidence evidence = evidence_for(step, margin);
    add(name_of(step.kind), *step.from, *step.to, step.ratio,
        {differences_text(evidence), evidence.reading, ""});
  }
  if (const auto& whole = explanation.whole)
    add(name_of(whole->kind), *whole->from, *whole->to, whole->ratio, Names(3));
  for (const Fix& fix : explanation.fixes)
    add("fix", *explanation.as_written, *fix.row, fix.gain,
        {"", fix.row->summary, policy_line(*fix.row)});
}

}  // namespace

Document explanation_document(const Rows& rows, const Context& context) {
  const Explanation explanation = explain(rows, context.margin_percent);
  if (explanation.as_written == nullptr)
    return {Lines{{"Nothing to explain: Kokkos as written was not timed."}}};
  Document document;
  if (explanation.whole) {
    add_steps(document, explanation, *explanation.whole, context.margin_percent);
  } else {
    document.emplace_back(
        Lines{{fmt::format("{} there is no gap to split. As written: {}.",
                           context.backend == Backend::host ? "These are CPU times, so"
                                                            : "No native row was timed, so",
                           timed_text(*explanation.as_written))}});
  }
  add_fixes(document, explanation, context.margin_percent);
  return document;
}

std::string render_explanations(const Results& results, Format format) {
  Document document{Heading{platform_text(results.context)}, Lines{caveats_of(results)}};
  Table records = case_records({"step", "from", "to", "ratio", "ci_low", "ci_high", "evidence",
                                "reading", "policy", "caveats"},
                               "lllrrrlllj");
  for (const MeasuredCase& measured : measured_cases(results)) {
    if (is_for_scripts(format)) {
      add_records(records, measured, format);
      continue;
    }
    document.emplace_back(Heading{case_text(measured.of())});
    document.emplace_back(caveat_lines(measured));
    append(document, explanation_document(measured.rows, results.context));
  }
  if (results.rows.empty()) document.emplace_back(Lines{{"The file has no rows."}});
  return in_format(document, records, format);
}

}  // namespace study
