// The table and Markdown views of a run.
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/build_cost_view.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/size_summary.hpp"
#include "bench/render/sweep_table.hpp"

namespace study {
namespace {

Document context_document(const Results& results) {
  const Context& context = results.context;
  const std::string platform = context.backend == Backend::cuda
                                   ? "CUDA " + context.device.runtime
                                   : counted(context.device.multiprocessors, "thread");
  Names lines;
  if (!context.note.empty()) lines.push_back("Note: " + context.note);
  if (context.ceilings_gbps[0] > 0)
    lines.push_back(fmt::format(
        "Ceilings: {}. Times are medians of {}{}.", ceilings_text(context.ceilings_gbps),
        results.complete ? "" : "up to ", counted(context.rounds, "round")));
  if (context.shard.count > 1)
    lines.push_back(fmt::format("This is {}.", shard_text(context.shard)));
  append(lines, caveats_of(results));
  return {Heading{fmt::format("{}, {}, Kokkos {} ({})", context.device.name, platform,
                              context.kokkos_version, context.kokkos_space)},
          Lines{lines}};
}

Lines transfer_lines(const Rows& rows) {
  const Row* row = first_where(rows, [](auto* each) { return !each->copy_in_samples.empty(); });
  if (row == nullptr) return {};
  return paragraph("Transfers, on top of each GPU time: in {}, out {} (pageable host memory).",
                   time_text(median(row->copy_in_samples)),
                   time_text(median(row->copy_out_samples)));
}

void add_case(Document& document, const MeasuredCase& measured) {
  const Row& any = *measured.rows.front();
  const Notes notes(measured.rows, measured.context());
  Heading heading{case_text(any.of)};
  if (any.ceiling != Ceiling::none && any.cost.bytes > 0)
    heading.text += fmt::format(": {} to move", bytes_text(any.cost.bytes));
  append(document, {heading, sweep_table(measured, notes), transfer_lines(measured.rows)});
  append(document, verdict_document(measured));
  document.emplace_back(note_lines(notes));
}

void add_experiment(Document& document, const Results& results, const ExperimentView& view) {
  const Rows rows = all_rows(results);
  const Notes notes(rows, results.context);
  document.emplace_back(Heading{fmt::format("{}: {}", results.experiment, view.question)});
  append(document, view.tables(rows, notes));
  append(document, build_cost_document(results));
  append(document, {note_lines(notes), Heading{"Conclusion"}, Lines{results.conclusion}});
}

}  // namespace

std::string render(const Results& results, Format format, const ExperimentViews& experiments) {
  if (format == Format::json) return render_json(results);
  if (format == Format::csv)
    return results.compilations.empty() ? render_csv(results)
                                        : in_format({}, compilation_records(results), format);
  Document document = context_document(results);
  if (experiments.contains(results.experiment)) {
    add_experiment(document, results, experiments.at(results.experiment));
  } else {
    const std::vector<MeasuredCase> cases = measured_cases(results);
    for (const MeasuredCase& measured : cases) add_case(document, measured);
    append(document, size_summary_document(cases));
    if (results.context.backend == Backend::host)
      document.emplace_back(
          Lines{{"These are CPU times. They give no verdict on Kokkos against CUDA."}});
  }
  return in_format(document, {}, format);
}

}  // namespace study
