// The tables of the published traces, and of the projections that are checked against them.
#include <algorithm>

#include "bench/analysis/brief/projection.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/files/mix_file.hpp"
#include "bench/render/document.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "setup/doc_tables/tables.hpp"

namespace study::doc_tables {
namespace {

// They are kept with the tests of the rules.
const std::string faults_folder = "../../tests/data/traces/faults/";

template <class T>
T required(const std::optional<T>& value) {
  if (!value) throw std::runtime_error("a published trace lacks what its table shows");
  return *value;
}

Program kokkos_version_in(const std::string& trace) {
  return trace_of(trace).trace.programs.back();
}

FindingList findings_in(const std::string& trace) {
  return trace_of(trace).findings.at(Role::kokkos).worthwhile;
}

Mix mix_of(const TraceAnalysis& trace) {
  return required(mix_from_trace(trace, *published_suites().study));
}

// What a team has before it ports.
TraceAnalysis cuda_half_of(const TraceAnalysis& both) {
  Trace trace = both.trace;
  trace.programs.pop_back();
  return analyse({both.file, trace});
}

// A public program's two versions, as a row of the projection's check.
struct CheckedPair {
  std::string program;
  std::string trace;
  const Mix* by_hand = nullptr;
  Stage stage = Stage::faithful_port;
  std::string unchanged = trace;  // the trace from before the rules, which is what a team has
};

Names check_cells(const CheckedPair& pair) {
  const TraceAnalysis both = trace_of(pair.unchanged);
  const TraceAnalysis cuda_alone = cuda_half_of(both);
  const std::string& version = both.trace.programs.back().main_process().kokkos_version;
  const StagedRun& run =
      *std::ranges::find(published_suites().runs, version,
                         [](const StagedRun& each) { return each.run->context().kokkos_version; });
  const double real = required(trace_of(pair.trace).derived.verdict).ratio.value;
  const auto cell = [&](const Mix& mix) -> std::string {
    const auto projection = project(mix, run, pair.stage);
    if (!projection) return "none";
    const auto [value, low, high] = projection->whole;
    return range_text({low, high}) + (low <= real && real <= high ? "" : ", missed");
  };
  return {fmt::format("{}, {}, {}", pair.program, run.name, name_of(pair.stage)), ratio_text(real),
          cell(mix_of(cuda_alone)), cell(mix_of(both)),
          pair.by_hand == nullptr ? "" : cell(*pair.by_hand)};
}

}  // namespace

std::string trace_screen(const Names& fault) {
  const std::string screen =
      as_plain_text(trace_document(trace_of(faults_folder + fault.at(0)), Detail::one_screen));
  const auto start = screen.find("kernel  ");
  return fmt::format("```\n{}```\n", screen.substr(start, screen.find("  Basis:") - start));
}

std::string savings_table(const Names& before_and_after) {
  const auto programs = mapped(before_and_after, kokkos_version_in);
  const auto saved_us = [&](const auto& counts) {
    double saved = 0;
    for (double sign = 1; const Program& program : programs) {
      for (const Kernel& kernel : program.work.kernels)
        saved += counts(kernel) ? sign * kernel.total_us : 0;
      sign = -1;
    }
    return saved;
  };
  const FindingList findings = findings_in(before_and_after.front());
  const Finding& reduction = findings.at(0);
  const Finding& tiles = findings.at(1);
  const auto is_reduction = [&](const Kernel& each) { return each.name == reduction.kernel; };
  return as_markdown(
      {Table{{"finding", "kernels", "estimated", "saved"},
             "clrr",
             {{name_of(reduction.symptom), reduction.kernel,
               time_text(required(reduction.saving_us)), time_text(saved_us(is_reduction))},
              {name_of(tiles.symptom), "all others", time_text(required(tiles.saving_us)),
               time_text(saved_us(std::not_fn(is_reduction)))}}}});
}

std::string pause_savings_table(const Names& changes) {
  Table table{{"finding", "in", "mended in", "estimated", "saved"}, "cccrr"};
  for (const std::string& change : changes) {
    const Names words = split(change, ",");
    const TraceAnalysis before = trace_of(words.at(1));
    const double saved_us =
        before.judged.back().run_us() - trace_of(words.at(2)).judged.back().run_us();
    const FindingList& findings = before.findings.at(Role::kokkos).worthwhile;
    double estimate_us = 0;
    for (const std::string& id : split(words[0], "+")) {
      const auto finding =
          std::ranges::find(findings, named<Symptom>("finding", id), &Finding::symptom);
      estimate_us += required(finding == findings.end() ? std::nullopt : finding->saving_us);
    }
    table.rows.push_back({replaced(words[0], "+", " + "), words[1], words[2],
                          time_text(estimate_us), time_text(saved_us)});
  }
  return as_markdown({table});
}

std::string faults_table(const Names& /*none*/) {
  Table table{{"program", "first finding", "slowdown", "estimated / saved"}, "ccrr"};
  for (const std::string& line :
       split(trim(read_file("traces/" + faults_folder + "list.tsv")), "\n")) {
    const Names cells = split(line, "\t");
    if (cells.at(1) == "healthy") continue;
    const TraceAnalysis bad = trace_of(faults_folder + cells[0] + "-bad");
    const double before_us = bad.judged.at(0).working_us();
    const double after_us = trace_of(faults_folder + cells[0] + "-good").judged.at(0).working_us();
    const Finding& first = bad.findings.begin()->second.worthwhile.at(0);
    table.rows.push_back({cells[0], name_of(first.symptom), ratio_text(before_us / after_us),
                          fixed(required(first.saving_us) / (before_us - after_us), 2)});
  }
  return as_markdown({table});
}

std::string projection_table(const Names& traces) {
  const TraceAnalyses analyses = mapped(traces, trace_of);
  const TraceAnalysis cuda_alone = cuda_half_of(analyses.front());
  return as_markdown({mix_details(published_suites(), {&analyses, {mix_of(cuda_alone)}}).at(1)});
}

std::string projection_check_table(const Names& /*none*/) {
  Table table{{"program, Kokkos and stage", "measured", "from the CUDA version",
               "from both versions", "from a mix file"},
              "lrrrr"};
  const std::string mix_path = "../examples/cloverleaf-mix.toml";
  const Mix by_hand = mix_from_shares(mix_path, read_shares(mix_path), *published_suites().study);
  const std::vector<CheckedPair> pairs{{"CloverLeaf", "cloverleaf-kokkos-5.0.2", &by_hand},
                                       {"CloverLeaf", "cloverleaf-kokkos-5.2.2", &by_hand},
                                       {"CloverLeaf", "cloverleaf-tiled-kokkos-5.0.2", &by_hand,
                                        Stage::with_rules, "cloverleaf-kokkos-5.0.2"},
                                       {"TeaLeaf", "tealeaf-kokkos-5.0.2"},
                                       {"ParRes stencil", "stencil-kokkos-5.0.2"},
                                       {"ParRes transpose", "transpose-kokkos-5.0.2"},
                                       {"miniBUDE", "minibude-kokkos-5.0.2"},
                                       {"su3_bench", "su3-kokkos-5.0.2"}};
  table.rows = mapped(pairs, check_cells);
  return as_markdown({table});
}

}  // namespace study::doc_tables
