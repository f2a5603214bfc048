// What `study compare` prints.
#include <algorithm>
#include <filesystem>

#include "bench/analysis/causes/causes.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/study.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr std::size_t always_shown = 10;
constexpr std::size_t most_shown = 200;

std::string options_that_differ(const Context& before, const Context& after) {
  if (!before.kokkos_options && !after.kokkos_options) return "";
  if (!before.kokkos_options || !after.kokkos_options)
    return fmt::format("the {} file does not record them", before.kokkos_options ? "new" : "old");
  Names parts;
  const auto add = [&](const char* file, const Names& own, const Names& other) {
    const Names extra = all_where(own, [&](auto& option) { return !contains(other, option); });
    if (!extra.empty()) parts.push_back(fmt::format("only the {} has {}", file, listed(extra, 32)));
  };
  add("old", *before.kokkos_options, *after.kokkos_options);
  add("new", *after.kokkos_options, *before.kokkos_options);
  return join(parts, "; ");
}

Lines what_differs(const ResultsFile& before, const ResultsFile& after) {
  const Context& a = before.results.context;
  const Context& b = after.results.context;
  Lines lines{
      {fmt::format("Old: {} ({})", name_apart_from(before.name, after.name), platform_text(a)),
       fmt::format("New: {} ({})", name_apart_from(after.name, before.name), platform_text(b))}};
  const auto add = [&](const char* what, const std::string& then, const std::string& now) {
    if (then != now) lines.lines.push_back(fmt::format("{}: {} -> {}", what, then, now));
  };
  const auto ceilings = [](const Context& context) {
    const auto [copy, read, write] = context.ceilings_gbps;
    return fmt::format("{}, {}, {} GB/s", rounded(copy), rounded(read), rounded(write));
  };
  if (const auto options = options_that_differ(a, b); !options.empty())
    lines.lines.push_back("Kokkos options: " + options);
  add("Commit", a.build.commit, b.build.commit);
  add("C++ compiler", a.build.cxx_compiler, b.build.cxx_compiler);
  add("C++ flags", a.build.cxx_flags, b.build.cxx_flags);
  add("CUDA compiler", a.build.cuda_compiler, b.build.cuda_compiler);
  add("CUDA flags", a.build.cuda_flags, b.build.cuda_flags);
  if (!a.device.id.empty() && !b.device.id.empty()) add("Card", a.device.id, b.device.id);
  add("Driver", a.device.driver, b.device.driver);
  add("Ceilings", ceilings(a), ceilings(b));
  return lines;
}

void add_changes(Document& document, const std::vector<Change>& changes) {
  Table table{{"case", "row", "old", "new", "new / old", "interval", "verdict"}, "llrrrll"};
  std::map<std::string, int> counts;
  for (const auto& [before, after, ratio, at_worst, caveats] : changes) {
    ++counts[outcome_of_change(ratio)];
    if (table.rows.size() >= (is_real(ratio) ? most_shown : always_shown)) continue;
    table.rows.push_back({case_text(after->of), row_text(*after), time_text(median_us(*before)),
                          time_text(median_us(*after)), fixed(ratio.value, 3), interval_text(ratio),
                          outcome_of_change(ratio)});
  }
  document.emplace_back(Heading{
      fmt::format("{} timed in both: {} slower, {} faster, {} within the spread between runs",
                  counted(std::ssize(changes), "row"), counts["slower"], counts["faster"],
                  counts["noise"] + counts["inconclusive"])});
  document.emplace_back(table);
  if (table.rows.size() < changes.size())
    document.emplace_back(Lines{{"--format csv lists every row."}});
}

// On two models of GPU, every unit has another peak, so no counter shows a cause.
Causes causes_of(const Change& change, const RunComparison& comparison) {
  const Context& before = comparison.before->context;
  const Context& after = comparison.after->context;
  if (!is_real(change.ratio) || before.device.name != after.device.name) return {};
  return causes_between(*change.before, *change.after, change.ratio.value > 1 ? after : before);
}

std::string why_it_moved(const Change& change, const RunComparison& comparison) {
  if (const Causes causes = causes_of(change, comparison); !causes.empty())
    return "Cause: " + causes_text(causes, change.ratio.value > 1 ? "the new run" : "the old run");
  const bool has_counters = change.before->counters && change.after->counters;
  return has_counters ? "Why is unexplained" : "Why is unexplained, with no counters to compare";
}

void add_what_changed(Document& document, const RunComparison& comparison) {
  Lines lines;
  for (const Change& change : at_most(most_shown, comparison.changes)) {
    const Row& row = *change.after;
    if (!is_real(change.ratio) || row.backend != Backend::cuda) continue;
    const std::string differences = differences_text(differences_between(*change.before, row));
    lines.lines.push_back(fmt::format(
        "{}, {}, {}: {}. {}.", case_text(row.of), row_text(row), change_text(change.ratio.value),
        differences.empty() ? "nothing that was recorded differs" : differences,
        why_it_moved(change, comparison)));
  }
  if (!lines.lines.empty())
    append(document, {Heading{"What changed in the rows that moved"}, lines});
}

void add_verdict_changes(Document& document, const std::vector<VerdictChange>& changes) {
  Table table{{"case", "basis", "old", "new", "new / old", "interval", "caveats"}, "llrrrll"};
  for (const auto& [before, after, ratio] : changes) {
    if (!is_real(ratio) || table.rows.size() >= most_shown) continue;
    Caveats caveats = before.caveats;
    append(caveats, after.caveats);
    table.rows.push_back({case_text(after.subject->of), name_of(after.basis),
                          fixed(before.ratio.value, 3), fixed(after.ratio.value, 3),
                          fixed(ratio.value, 3), interval_text(ratio), caveat_ids(caveats)});
  }
  if (!table.rows.empty()) append(document, {Heading{"Kokkos / native ratios that moved"}, table});
}

void add_unmatched(Document& document, const std::vector<Unmatched>& unmatched) {
  const Names words{"now FAILS", "no longer timed", "timed only now", "only in the old file",
                    "only in the new file"};
  Table table{{"case", "row", "state", "reason"}, "llll"};
  for (const auto& [row, presence] : at_most(most_shown, unmatched)) {
    const std::string& state = words.at(static_cast<std::size_t>(presence));
    table.rows.push_back({case_text(row->of), row_text(*row), state, row->reason});
  }
  const std::string rows = counted(std::ssize(unmatched), "row");
  if (!unmatched.empty()) append(document, {Heading{rows + " that cannot be compared"}, table});
  if (unmatched.size() > most_shown) document.emplace_back(Lines{{"--format csv lists the rest."}});
}

Table records_of(const RunComparison& comparison, Format format) {
  Table records = case_records(
      "impl,variant,block,verdict,old_us,new_us,ratio,ci_low,ci_high,evidence,cause,caveats",
      "llllrrrrrllj");
  const auto name = [](const Row* row, const std::string& outcome) {
    return Names{name_of(row->impl), row->variant, block_text(row->block), outcome};
  };
  for (const Change& change : comparison.changes) {
    const auto& [before, after, ratio, at_worst, caveats] = change;
    const Causes causes = causes_of(change, comparison);
    const Names why{differences_text(differences_between(*before, *after)),
                    causes.empty() ? "" : name_of(causes.front().cause)};
    const Names times{number_cell(median_us(*before)), number_cell(median_us(*after))};
    const Names doubts{caveats_cell(caveats, format)};
    add_record(records, after->of,
               {name(after, outcome_of_change(ratio)), times, ratio_cells(ratio), why, doubts},
               format);
  }
  for (const auto& [row, presence] : comparison.unmatched)
    add_record(records, row->of, {name(row, name_of(presence)), Names(8)}, format);
  return records;
}

}  // namespace

std::string outcome_of_change(const Ratio& change) {
  if (!is_real(change)) return change.interval ? "noise" : "inconclusive";
  return change.value > 1 ? "slower" : "faster";
}

std::string name_apart_from(const std::string& file, const std::string& other) {
  const Names own = split(std::filesystem::path(file).lexically_normal().string(), "/");
  const Names others = split(std::filesystem::path(other).lexically_normal().string(), "/");
  if (own == others) return own.back();
  auto last_needed = std::mismatch(own.rbegin(), own.rend(), others.rbegin(), others.rend()).first;
  if (last_needed != own.rend()) ++last_needed;
  return join({last_needed.base(), own.end()}, "/");
}

std::string render_comparison(const RunComparison& comparison, const ResultsFile& before,
                              const ResultsFile& after, Format format) {
  if (is_for_scripts(format)) return in_format({}, records_of(comparison, format), format);
  const auto as_warning = [](const std::string& text) { return "Warning: " + text; };
  Document document{what_differs(before, after), Lines{mapped(comparison.warnings, as_warning)}};
  add_changes(document, comparison.changes);
  add_what_changed(document, comparison);
  add_verdict_changes(document, comparison.verdict_changes);
  add_unmatched(document, comparison.unmatched);
  return in_format(document, {}, format);
}

}  // namespace study
