// What `study explain` prints.
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/explanation.hpp"
#include "bench/analysis/suite/study.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/sweep_table.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

std::string cause_cell(const Evidence& evidence) {
  if (!evidence.causes.empty()) return name_of(evidence.causes.front().cause);
  return evidence.is_open ? "unexplained" : "";
}

std::string timed_text(const Row& row) {
  return fmt::format("{} ({})", row_text(row), time_text(median_us(row)));
}

// Where a row has several kernels, the figures of a step are those of the longest.
std::string main_kernels_text(const Step& step) {
  Names parts;
  for (const Row* row : {step.from, step.to}) {
    const KernelLaunch* launch = main_launch(*row);
    if (row->launched.size() < 2 || launch->time_us <= 0) continue;
    parts.push_back(fmt::format(
        " The main kernel of {} is {}, with {} of its kernels' time.", row_text(*row), launch->name,
        percent_text(launch->time_us / kernel_us(*row).value_or(launch->time_us))));
  }
  return join(parts, "");
}

Document steps_document(const std::vector<Step>& steps, const Step& whole,
                        const MeasuredCase& measured) {
  Table table{{"step", "factor", "95% interval", "from", "to", "cause"}, "lrllll"};
  Names readings;
  const auto add_line = [&](const std::string& mark, const Step& step, const std::string& cause) {
    table.rows.push_back({mark + name_of(step.kind), fixed(step.ratio.value, 3),
                          interval_text(step.ratio), timed_text(*step.from), timed_text(*step.to),
                          cause});
  };
  const auto add_step = [&](const std::string& number, const Step& step) {
    const Evidence evidence = evidence_for(step, measured.rows, measured.context());
    add_line(number + ". ", step, cause_cell(evidence));
    std::string& line = readings.emplace_back(fmt::format("Step {}: {}", number, evidence.reading));
    if (!evidence.differences.empty())
      line += fmt::format(" Recorded: {}.{}", differences_text(evidence.differences),
                          main_kernels_text(step));
  };
  for (int number = 0; const Step& step : steps) {
    add_step(std::to_string(++number), step);
    for (char letter = 'a'; const Step& part : parts_of(step, measured.rows))
      add_step(fmt::format("{}{}", number, letter++), part);
  }
  add_line("= ", whole, "");
  if (steps.empty())
    readings = {"Unexplained: the textbook kernel was not timed, so the gap cannot be split."};
  return {table, Lines{readings}};
}

Table small_changes_table(const MeasuredCase& measured) {
  Table table{{"small change", "against", "time ratio", "effect", "what changes"}, "llrll"};
  const double margin = measured.context().margin_percent;
  for (const Step& change : small_changes(measured.rows)) {
    const Ratio ratio = ratio_of_medians(change.to->samples, change.from->samples);
    table.rows.push_back(
        {row_text(*change.to), row_text(*change.from), fixed(ratio.value, 3),
         judge(ratio, margin) == Outcome::equal ? "it does nothing" : verdict_text(ratio, margin),
         change.to->summary});
  }
  return table;
}

Document fixes_document(const std::vector<Fix>& fixes, double margin) {
  if (fixes.empty())
    return {paragraph("No fix: no measured Kokkos variant is surely over {} as fast.",
                      margin_text(margin))};
  Document document;
  for (const auto& [row, keeps_algorithm, gain, left] : fixes) {
    document.emplace_back(paragraph(
        "Fix, with {}: {}{} is {} as fast ({}){}.",
        keeps_algorithm ? "the same algorithm" : "another kernel", row_text(*row),
        aside(row->summary), ratio_text(gain.value), interval_text(gain),
        left ? fmt::format(", and takes {} the time of best native", ratio_text(left->value))
             : ""));
    if (const auto line = policy_line(*row); !line.empty()) document.emplace_back(Code{line});
  }
  return document;
}

bool is_behind_a_feature(const Verdict& verdict) {
  return verdict.outcome == Outcome::slower && !verdict.baseline->feature.empty();
}

std::string feature_text(const Row& native, const Rows& rows) {
  std::string text = fmt::format("That uses {}, for which Kokkos has no call.", native.feature);
  if (const Row* plain = fastest_without_feature(rows))
    text += fmt::format(" The fastest CUDA with no such feature takes {} as long.",
                        ratio_text(median_us(*plain) / median_us(native)));
  return native.way_back.empty() ? text
                                 : fmt::format("{} The way back: {}.", text, native.way_back);
}

std::string control_text(const Step& step, const Rows& rows) {
  const auto parts = parts_of(step, rows);
  if (parts.empty()) return "";
  return fmt::format(
      " Its control row leaves {:.3f} of that to the policy, and {:.3f} to the body.",
      parts.front().ratio.value, parts.back().ratio.value);
}

// The gaps that lie off the way from Kokkos as written to best native.
Lines other_gaps(const MeasuredCase& measured) {
  Names lines;
  const auto add = [&](const std::string& title, const Verdict& verdict) {
    if (verdict.outcome != Outcome::slower) return;
    const Step step{StepKind::verdict, verdict.subject, verdict.baseline, verdict.ratio};
    std::string& line = lines.emplace_back(
        fmt::format("{}: {} takes {} the time of {}. ", title, row_text(*step.from),
                    ratio_text(step.ratio.value), row_text(*step.to)));
    if (is_behind_a_feature(verdict)) {
      line += feature_text(*step.to, measured.rows);
      return;
    }
    const Evidence evidence = evidence_for(step, measured.rows, measured.context());
    line += evidence.reading + control_text(step, measured.rows);
    if (evidence.causes.empty() && !evidence.differences.empty())
      line += fmt::format(" Recorded: {}.", differences_text(evidence.differences));
  };
  if (const auto best = verdict_on(Basis::best, measured.verdicts)) add("Left after tuning", *best);
  if (measured.twins.size() > 1) add("The highest pair of twins", *measured.highest_twins());
  return {lines};
}

void add_records(Table& records, const MeasuredCase& measured, Format format) {
  const double margin = measured.context().margin_percent;
  const Explanation explanation = explain(measured.rows, margin);
  const auto add = [&](const std::string& kind, const Row& from, const Row& to, const Ratio& ratio,
                       Names rest) {
    rest.resize(8);  // from `evidence` to `body_cause`
    const Caveats caveats = measured.caveats_on(from, to);
    const Names rows{kind, row_text(from), row_text(to)};
    add_record(records, from.of, {rows, ratio_cells(ratio), rest, {caveats_cell(caveats, format)}},
               format);
  };
  for (const Step& step : explanation.steps) {
    const Evidence evidence = evidence_for(step, measured.rows, measured.context());
    Names rest{differences_text(evidence.differences), evidence.reading, "", cause_cell(evidence)};
    // Columns and not records, so that the records of the steps still multiply to the whole.
    for (const Step& part : parts_of(step, measured.rows))
      append(rest, {number_cell(part.ratio.value),
                    cause_cell(evidence_for(part, measured.rows, measured.context()))});
    add(name_of(step.kind), *step.from, *step.to, step.ratio, rest);
  }
  if (const auto& whole = explanation.whole)
    add(name_of(whole->kind), *whole->from, *whole->to, whole->ratio, {});
  for (const Fix& fix : explanation.fixes)
    add("fix", *explanation.as_written, *fix.row, fix.gain,
        {"", fix.row->summary, policy_line(*fix.row)});
  if (const auto best = verdict_on(Basis::best, measured.verdicts);
      best && is_behind_a_feature(*best))
    add("feature", *best->subject, *best->baseline, best->ratio,
        {best->baseline->feature, best->baseline->way_back});
}

}  // namespace

Document explanation_document(const MeasuredCase& measured) {
  const double margin = measured.context().margin_percent;
  const auto [as_written, whole, steps, fixes] = explain(measured.rows, margin);
  if (as_written == nullptr) {
    const Lines gaps = other_gaps(measured);
    return {gaps.lines.empty() ? Lines{{"Nothing to explain: Kokkos as written was not timed."}}
                               : gaps};
  }
  const bool on_cpu = measured.context().backend == Backend::host;
  Document document =
      whole ? steps_document(steps, *whole, measured)
            : Document{paragraph("{}, so there is no gap to split. As written: {}.",
                                 on_cpu ? "These are CPU times" : "No native row was timed",
                                 timed_text(*as_written))};
  append(document, fixes_document(fixes, margin));
  append(document, {other_gaps(measured), small_changes_table(measured)});
  return document;
}

std::string render_explanations(const Results& results, Format format) {
  Document document{Heading{platform_text(results.context)}, Lines{caveats_of(results)}};
  Table records = case_records(
      "step,from,to,ratio,ci_low,ci_high,evidence,reading,policy,cause,policy_ratio,policy_cause,"
      "body_ratio,body_cause,caveats",
      "lllrrrllllrlrlj");
  for (const MeasuredCase& measured : measured_cases(results)) {
    if (is_for_scripts(format)) {
      add_records(records, measured, format);
      continue;
    }
    append(document, {Heading{case_text(measured.of())}, caveat_lines(measured)});
    append(document, explanation_document(measured));
  }
  if (results.rows.empty()) document.emplace_back(Lines{{"The file has no rows."}});
  return in_format(document, records, format);
}

}  // namespace study
