// The table and Markdown views of a run.
#include <algorithm>

#include "bench/analysis/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/render/render.hpp"
#include "bench/render/sweep_table.hpp"

namespace study {
namespace {

void add_context(Document& document, const Results& results) {
  const Context& context = results.context;
  const std::string platform = context.backend == Backend::cuda
                                   ? "CUDA " + context.device.runtime
                                   : counted(context.device.multiprocessors, "thread");
  document.emplace_back(Heading{fmt::format("{}, {}, Kokkos {} ({})", context.device.name, platform,
                                            context.kokkos_version, context.kokkos_space)});
  Lines lines;
  if (!context.note.empty()) lines.lines.push_back("Note: " + context.note);
  if (context.ceilings_gbps[0] > 0) {
    lines.lines.push_back(fmt::format(
        "Ceilings: {}. Times are medians of {}{}.", ceilings_text(context.ceilings_gbps),
        results.complete ? "" : "up to ", counted(context.rounds, "round")));
  }
  if (context.share.count > 1) lines.lines.push_back("This is " + share_text(context.share) + ".");
  append(lines.lines, caveats_of(results));
  document.emplace_back(lines);
}

Lines transfer_lines(const Rows& rows) {
  for (const Row* row : rows) {
    if (row->copy_in_samples.empty()) continue;
    return {{fmt::format(
        "Transfers, on top of each GPU time: in {}, out {} (pageable host memory).",
        time_text(median(row->copy_in_samples)), time_text(median(row->copy_out_samples)))}};
  }
  return {};
}

void add_case(Document& document, const MeasuredCase& measured) {
  const Rows& rows = measured.rows;
  const Context& context = measured.context();
  const Row& any = *rows.front();
  const Notes notes(rows, context);
  document.emplace_back(
      Heading{case_text(any.of) + (any.ceiling != Ceiling::none && any.cost.bytes > 0
                                       ? ": " + bytes_text(any.cost.bytes) + " to move"
                                       : "")});
  document.emplace_back(sweep_table(rows, context, notes));
  document.emplace_back(transfer_lines(rows));
  append(document, verdict_document(measured));
  document.emplace_back(notes.lines());
}

Document summary(const Results& results) {
  Document document;
  add_context(document, results);
  if (!results.experiment.empty()) {
    add_experiment(document, results);
    return document;
  }
  for (const MeasuredCase& measured : measured_cases(results)) add_case(document, measured);
  if (results.context.backend == Backend::host) {
    document.emplace_back(
        Lines{{"These are CPU times. They give no verdict on Kokkos against CUDA."}});
  }
  return document;
}

}  // namespace

std::string render(const Results& results, Format format) {
  if (format == Format::json) return render_json(results);
  if (format == Format::csv) return render_csv(results);
  return format == Format::markdown ? as_markdown(summary(results))
                                    : as_plain_text(summary(results));
}

}  // namespace study
