// study-doc-tables PAGE: prints the page with each marked table made afresh. Run it in results/.
#include <cstdio>
#include <deque>
#include <map>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/results/results_file.hpp"
#include "setup/doc_tables/tables.hpp"

namespace study::doc_tables {
namespace {

constexpr std::string_view opening = "<!-- table: ";
constexpr std::string_view closing = "<!-- end -->";

std::string table_for(const std::string& mark) {
  static const std::map<std::string, std::string (*)(const Names&)> tables{
      {"answer", answer_text},
      {"output", run_output},
      {"suite", suite_table},
      {"rules", rules_table},
      {"features", features_table},
      {"cpu", cpu_table},
      {"conclusion", conclusion_text},
      {"screen", trace_screen},
      {"savings", savings_table},
      {"pause-savings", pause_savings_table},
      {"faults", faults_table},
      {"projection", projection_table},
      {"projection-check", projection_check_table}};
  const Names words = split(trim(replaced(mark.substr(opening.size()), "-->", "")), " ");
  const Names known = mapped(tables, [](const auto& each) { return each.first; });
  return tables.at(known[find_name("table", words.front(), known)])(
      {words.begin() + 1, words.end()});
}

std::string refilled(const std::string& page) {
  Names lines;
  bool in_table = false;
  for (const std::string& line : split(page, "\n")) {
    const bool opens = line.starts_with(opening);
    if (opens && in_table) break;
    in_table &= line != closing;
    if (!in_table) lines.push_back(line);
    if (opens) lines.push_back("\n" + table_for(line));
    in_table |= opens;
  }
  if (in_table) throw BadInput("a table lacks its {}", closing);
  return join(lines, "\n");
}

}  // namespace

const Study& study_of(const Names& paths) {
  static std::deque<std::vector<ResultsFile>> files;
  static std::map<Names, Study> studies;
  if (!studies.contains(paths)) {
    files.push_back(mapped(paths, [](auto& path) {
      return ResultsFile{path, read_results(path)};
    }));
    studies.emplace(paths, gather(files.back()));
  }
  return studies.at(paths);
}

const StagedStudy& published_suites() {
  static const StagedStudy suites =
      staged(study_of({"h100-kokkos-5.2.2/all.json", "h100-kokkos-5.0.2/all.json",
                       "h100-kokkos-4.7.1/all.json", "h200-kokkos-5.2.2/all.json"}));
  return suites;
}

TraceAnalysis trace_of(const std::string& name) {
  const std::string path = fmt::format("traces/{}.json", name);
  return analyse({path, std::get<Trace>(read_saved(path))});
}

}  // namespace study::doc_tables

int main(int count, char** words) {
  try {
    if (count != 2) throw study::BadInput("usage: study-doc-tables PAGE");
    fmt::print("{}", study::doc_tables::refilled(study::read_file(words[1])));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "study-doc-tables: %s\n", error.what());
    return 1;
  }
}
