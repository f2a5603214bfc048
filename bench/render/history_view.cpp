#include "bench/render/history_view.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"
#include "bench/render/render.hpp"
#include "bench/render/short_names.hpp"

namespace study {
namespace {

constexpr std::size_t always_shown = 20;
constexpr std::size_t most_shown = 200;
constexpr std::size_t most_columns = 8;

Names short_file_names(const Names& files) {
  return mapped(files, [&](const std::string& file) {
    const Names apart =
        mapped(files, [&](const std::string& other) { return name_apart_from(file, other); });
    return std::ranges::max(apart, {}, [](const std::string& name) { return name.size(); });
  });
}

Table records_of(const RunHistory& history, const Names& files) {
  Table records{split("name,run,file,time_us,moved,ratio,ci_low,ci_high", ","), "lrlrlrrr"};
  for (const auto& [name, times_us, moves] : history.figures) {
    for (std::size_t run = 0; run < times_us.size(); ++run) {
      if (!times_us[run]) continue;
      const auto move = moves.find(run);
      Names row{name, std::to_string(run + 1), files[run], number_cell(times_us[run].value_or(0)),
                move == moves.end() ? "" : outcome_of_change(move->second)};
      append(row, move == moves.end() ? Names(3) : ratio_cells(move->second));
      records.rows.push_back(row);
    }
  }
  return records;
}

// The first run, and the latest.
std::vector<std::size_t> shown_runs(std::size_t runs) {
  std::vector<std::size_t> shown{0};
  for (std::size_t run = runs - std::min(runs, most_columns) + 1; run < runs; ++run)
    shown.push_back(run);
  return shown;
}

Table table_of(const std::vector<FigureHistory>& figures, const std::vector<std::size_t>& runs) {
  Table table{{"time of"}, "l" + std::string(runs.size(), 'r') + "l"};
  for (const std::size_t run : runs) table.header.push_back(fmt::format("run {}", run + 1));
  table.header.emplace_back("moved at");
  const Names names = short_names(mapped(figures, &FigureHistory::name), 64);
  for (const FigureHistory& figure : figures) {
    Names row{names[table.rows.size()]};
    for (const std::size_t run : runs) {
      const auto time_us = figure.times_us[run];
      row.push_back(time_us ? time_text(*time_us) : "");
    }
    row.push_back(listed(mapped(figure.moves, [](const auto& move) {
      return fmt::format("run {} ({})", move.first + 1, change_text(move.second.value));
    })));
    table.rows.push_back(row);
  }
  return table;
}

}  // namespace

std::string render_history(const RunHistory& history, Format format) {
  const Names files = short_file_names(history.files);
  Lines runs;
  for (std::size_t run = 0; run < files.size(); ++run) {
    runs.lines.push_back(fmt::format("Run {}: {}", run + 1, files[run]));
    for (const std::string& warning : history.warnings[run])
      runs.lines.push_back("  Warning: " + warning);
  }
  const std::size_t moved = std::ranges::count_if(
      history.figures, [](const FigureHistory& each) { return !each.moves.empty(); });
  const auto shown = at_most(std::clamp(moved, always_shown, most_shown), history.figures);
  Document document{runs,
                    Heading{fmt::format("{} of {} moved by more than the spread between runs",
                                        moved, counted(std::ssize(history.figures), "time"))},
                    table_of(shown, shown_runs(files.size()))};
  if (shown.size() < history.figures.size() || files.size() > most_columns)
    document.emplace_back(Lines{{"--format csv lists every time of every run."}});
  return in_format(document, records_of(history, files), format);
}

}  // namespace study
