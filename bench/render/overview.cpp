#include "bench/render/overview.hpp"

#include <algorithm>

#include "bench/analysis/caveats.hpp"
#include "bench/analysis/explanation.hpp"
#include "bench/analysis/fleet.hpp"
#include "bench/analysis/headlines.hpp"
#include "bench/analysis/portability.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_lines = 60;
constexpr std::size_t most_fixes = 8;

Table ratio_table(const Study& study, const Run& run, const std::vector<Case>& cases) {
  Table table{{"Kokkos time / native time", "as written", "like for like", "best", "caveats"},
              "lrrrl"};
  for (const Case& of : cases) {
    const MeasuredCase* measured = run.find(of);
    if (measured == nullptr || measured->verdicts.empty()) continue;
    Names& cells = table.rows.emplace_back(
        Names{study.names.at(of), "", "", "", caveat_ids(measured->caveats)});
    for (const Verdict& verdict : measured->verdicts) {
      cells.at(1 + static_cast<std::size_t>(verdict.basis)) =
          fmt::format("{} ({})", fixed(verdict.ratio.value, 3), interval_text(verdict.ratio));
    }
  }
  return table;
}

Table verdict_records(const Study& study, Format format) {
  Table records = case_records({"device", "kokkos_version", "basis", "verdict", "ratio", "ci_low",
                                "ci_high", "note", "caveats"},
                               "llllrrrlj");
  for (const Run& run : study.runs) {
    for (const auto& [of, measured] : run.cases) {
      for (const Verdict& verdict : measured.verdicts) {
        Names& cells = records.rows.emplace_back(case_cells(of));
        append(cells, {run.context().device.name, run.context().kokkos_version,
                       name_of(verdict.basis), name_of(verdict.outcome)});
        append(cells, ratio_cells(verdict.ratio));
        append(cells, {run.context().note, caveats_cell(verdict.caveats, format)});
      }
    }
  }
  return records;
}

}  // namespace

std::vector<Case> headline_cases(const Study& study, std::size_t most) {
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t i = 0; i < study.cases.size(); ++i) {
    double largest = 0;
    for (const Run& run : study.runs) {
      const MeasuredCase* measured = run.find(study.cases[i]);
      if (measured == nullptr) continue;
      for (const Verdict& verdict : measured->verdicts)
        largest = std::max(largest, verdict.ratio.value);
    }
    if (largest > 0) ranked.emplace_back(-largest, i);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.resize(std::min(ranked.size(), most));
  std::sort(ranked.begin(), ranked.end(), [](auto a, auto b) { return a.second < b.second; });
  std::vector<Case> cases;
  cases.reserve(ranked.size());
  for (const auto& [ratio, position] : ranked) cases.push_back(study.cases[position]);
  return cases;
}

Table fastest_table(const Study& study, const Run& run) {
  Table table{{"case", "fastest row", "time"}, "llr"};
  for (const auto& [of, measured] : run.cases) {
    for (const Impl impl : {Impl::native, Impl::kokkos, Impl::vendor, Impl::host}) {
      const Row* row = table.rows.size() < most_lines ? fastest(measured.rows, impl) : nullptr;
      if (row != nullptr)
        table.rows.push_back({study.names.at(of), row_text(*row), time_text(median_us(*row))});
    }
  }
  return table;
}

Table fixes_table(const Study& study, const Run& run) {
  std::vector<Fix> fixes;
  for (const auto& [of, measured] : run.cases) {
    for (const Fix& fix : explain(measured.rows, measured.context().margin_percent).fixes) {
      if (fix.keeps_algorithm) fixes.push_back(fix);
    }
  }
  std::stable_sort(fixes.begin(), fixes.end(),
                   [](const Fix& a, const Fix& b) { return a.gain.value > b.gain.value; });
  Table table{{"case", "gain", "variant", "policy to write"}, "lrlc"};
  for (const Fix& fix : fixes) {
    if (table.rows.size() == most_fixes) break;

    table.rows.push_back({study.names.at(fix.row->of), ratio_text(fix.gain.value), fix.row->variant,
                          policy_line(*fix.row)});
  }
  return table;
}

Document portability_document(const Study& study) {
  Document document;
  for (const auto& [runs, rows] : portability_tables(study)) {
    Names labels;
    for (const Run* run : runs) labels.push_back(run->label);
    Table table{{"case", "Kokkos as written", "textbook native", "best Kokkos", "best native"},
                "lrrrr"};
    for (const auto& [of, scores] : rows) {
      if (table.rows.size() == most_lines) break;
      table.rows.push_back({study.names.at(of), fixed(scores[0], 3), fixed(scores[1], 3),
                            fixed(scores[2], 3), fixed(scores[3], 3)});
    }
    document.emplace_back(Heading{"Performance portability over " + join(labels, " and ")});
    document.emplace_back(
        Lines{{rows.empty() ? "No case was run in both models on all of these."
                            : "Pennycook's score: the harmonic mean over the GPUs of the fastest "
                              "time there over the model's own, "
                              "or 0 if the model did not run on one. Cases that a GPU was not "
                              "given are left out."}});
    document.emplace_back(table);
  }
  return document;
}

Document fleet_document(const Study& study) {
  Document document;
  for (const auto& ranks : study.replicas) {
    if (ranks.size() < 2) continue;
    Table table{
        {"rank", "file", "card", "time / typical rank's", "copy, GB/s", "read, GB/s", "state"},
        "rllrrrl"};
    for (const auto& [file, slowdown, is_slow] : rank_speeds(ranks)) {
      const Context& context = file->results.context;
      table.rows.push_back({fmt::format("{}", context.share.index), shared_name(*file),
                            context.device.id, slowdown ? fixed(*slowdown, 3) : "not timed",
                            rounded(context.ceilings_gbps[0]), rounded(context.ceilings_gbps[1]),
                            is_slow ? "SLOW" : ""});
    }
    document.insert(document.end(),
                    {Heading{"Ranks of " + platform_text(ranks.front()->results.context)}, table});
  }
  return document;
}

std::string render_overview(const Study& study, Format format) {
  Document document{Heading{"Kokkos against CUDA"}, Lines{study.caveats}, Lines{headlines(study)}};
  const auto cases = headline_cases(study, most_lines);
  for (const Run& run : study.runs) {
    const Table ratios = ratio_table(study, run, cases);
    document.insert(document.end(),
                    {Heading{run.label}, ratios.rows.empty() ? fastest_table(study, run) : ratios,
                     fixes_table(study, run)});
  }
  if (headline_cases(study, most_lines + 1).size() > most_lines)
    document.emplace_back(Lines{
        {fmt::format("Only the {} cases with the largest ratios are shown; --format csv has all.",
                     most_lines)}});
  append(document, portability_document(study));
  append(document, fleet_document(study));
  return in_format(document, verdict_records(study, format), format);
}

}  // namespace study
