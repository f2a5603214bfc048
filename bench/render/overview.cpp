#include "bench/render/overview.hpp"

#include <algorithm>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/explanation.hpp"
#include "bench/analysis/suite/fleet.hpp"
#include "bench/analysis/suite/headlines.hpp"
#include "bench/analysis/suite/portability.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/size_summary.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr std::size_t most_lines = 60;
constexpr std::size_t most_fixes = 8;
constexpr auto about_portability =
    "Pennycook's score: the harmonic mean over the GPUs of the fastest time there over the model's "
    "own, or 0 if the model did not run on one. Cases that a GPU was not given are left out.";

Table ratio_table(const Study& study, const Run& run, const std::vector<Case>& cases) {
  Table table{
      {"Kokkos time / native time", "as written", "like for like", "all twins", "best", "caveats"},
      "lrrrrl"};
  for (const Case& of : cases) {
    const MeasuredCase* measured = run.find(of);
    if (measured == nullptr || measured->verdicts.empty()) continue;
    Names cells{study.names.at(of),     "", "",
                measured->twin_range(), "", caveat_ids(measured->caveats)};
    for (const Verdict& verdict : measured->verdicts)
      cells.at(verdict.basis == Basis::best ? 4 : 1 + static_cast<std::size_t>(verdict.basis)) =
          fmt::format("{:.3f} ({})", verdict.ratio.value, interval_text(verdict.ratio));
    table.rows.push_back(cells);
  }
  return table;
}

Document detail_document(const Study& study) {
  Document document{Lines{study.caveats}, Lines{headlines(study)}};
  const auto cases = headline_cases(study, most_lines);
  for (const Run& run : study.runs) {
    Table table = ratio_table(study, run, cases);
    if (table.rows.empty()) table = fastest_table(study, run);
    append(document, {Heading{run.label}, table, fixes_table(study, run)});
    append(document, size_summary_document(run));
  }
  if (headline_cases(study, most_lines + 1).size() > most_lines)
    document.emplace_back(paragraph(
        "Only the {} cases with the largest ratios are shown; --format csv has all.", most_lines));
  append(document, portability_document(study));
  append(document, fleet_document(study));
  return document;
}

bool has_short_detail(const Study& study) {
  constexpr std::size_t most_cases = 12;
  std::size_t cases = 0;
  for (const Run& run : study.runs) cases += run.cases.size();
  return cases <= most_cases;
}

}  // namespace

std::vector<Case> headline_cases(const Study& study, std::size_t most) {
  std::map<Case, double> largest;
  for (const Run& run : study.runs) {
    for (const auto& [of, measured] : run.cases) {
      for (const Verdict& each : measured.verdicts)
        largest[of] = std::max(largest[of], each.ratio.value);
    }
  }
  auto ranked = all_where(study.cases, [&](const Case& of) { return largest.contains(of); });
  std::ranges::stable_sort(ranked, std::greater{}, [&](const Case& of) { return largest[of]; });
  ranked = at_most(most, ranked);
  return all_where(study.cases, [&](const Case& of) { return contains(ranked, of); });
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
  std::ranges::stable_sort(fixes, std::greater{}, [](const Fix& fix) { return fix.gain.value; });
  Table table{{"case", "gain", "variant", "policy to write"}, "lrlc"};
  for (const auto& [row, keeps_algorithm, gain, left] : at_most(most_fixes, fixes))
    table.rows.push_back(
        {study.names.at(row->of), ratio_text(gain.value), row->variant, policy_line(*row)});
  return table;
}

Document portability_document(const Study& study) {
  Document document;
  for (const auto& [label, rows] : portability_tables(study)) {
    Table table{{"case", "Kokkos as written", "textbook native", "best Kokkos", "best native"},
                "lrrrr"};
    for (const auto& [of, scores] : at_most(most_lines, rows))
      append(table.rows.emplace_back(Names{study.names.at(of)}),
             mapped(scores, [](double score) { return fixed(score, 3); }));
    const Lines remark{
        {rows.empty() ? "No case was run in both models on all of these." : about_portability}};
    append(document, {Heading{"Performance portability over " + label}, remark, table});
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
    for (const auto& [file, slowdown, is_slow, distance] : rank_speeds(ranks)) {
      const Context& context = file->results.context;
      table.rows.push_back({std::to_string(context.shard.index), public_name(*file),
                            context.device.id, slowdown ? fixed(*slowdown, 3) : "not timed",
                            rounded(context.ceilings_gbps[0]), rounded(context.ceilings_gbps[1]),
                            is_slow ? "SLOW" : ""});
    }
    append(document, {Heading{"Ranks of " + platform_text(ranks.front()->results.context)}, table});
  }
  return document;
}

std::string render_overview(const Study& study, const TeamPrograms& programs, Format format,
                            bool with_detail) {
  const StagedStudy stages = staged(study);
  Document document{Heading{"Kokkos against CUDA"}};
  append(document, as_document(make_brief(stages, programs)));
  if (stages.runs.empty()) {
    append(document, detail_document(study));
  } else if (with_detail || has_short_detail(study)) {
    document.emplace_back(Heading{"The detail"});
    append(document, detail_document(study));
    if (with_detail) append(document, behind_the_brief(stages, programs));
  } else {
    // Only a survey or replicas have these, and they are what such a run is for.
    for (const Run& run : study.runs) append(document, size_summary_document(run));
    append(document, fleet_document(study));
    document.emplace_back(paragraph("--detail adds every rule, case and caveat."));
  }
  return in_format(document, {}, format);
}

}  // namespace study
