#include "bench/analysis/gates/run_history.hpp"

#include "bench/analysis/gates/comparison.hpp"
#include "bench/analysis/gates/trace_comparison.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// What two runs have in common.
struct Common {
  struct Figure {
    double later_us;
    Ratio ratio;
    std::size_t place;  // in the comparison's own order
  };
  std::map<std::string, Figure> figures{};
  Names warnings{};

  void add(const std::string& name, double later_us, const Ratio& ratio) {
    figures.emplace(name, Figure{later_us, ratio, figures.size()});
  }
};

using Compare = std::function<Common(std::size_t earlier, std::size_t later)>;

Names warnings_of(const Common& against_the_first, bool is_the_first) {
  Names own;
  for (const std::string& warning : against_the_first.warnings) {
    constexpr std::string_view of_the_later = "new file: ";
    if (warning.starts_with(of_the_later)) {
      own.push_back(warning.substr(of_the_later.size()));
    } else if (!is_the_first && !warning.starts_with("old file: ")) {
      own.push_back("against the first run, " + warning);
    }
  }
  return own;
}

double furthest_move(const FigureHistory& figure) {
  double furthest = 0;
  for (const auto& [run, ratio] : figure.moves)
    furthest = std::max(furthest, std::abs(std::log(ratio.value)));
  return furthest;
}

RunHistory follow(const Names& files, const Compare& compare) {
  RunHistory history{files};
  std::map<std::string, std::size_t> places;
  for (std::size_t run = 0; run < files.size(); ++run) {
    std::map<std::size_t, Common> against;
    const auto compared_with = [&](std::size_t earlier) -> const Common& {
      if (!against.contains(earlier)) against[earlier] = compare(earlier, run);
      return against.at(earlier);
    };
    history.warnings.push_back(warnings_of(compared_with(0), run == 0));
    auto own = mapped(compared_with(run).figures, [](const auto& each) { return &each; });
    std::ranges::sort(own, {}, [](const auto* each) { return each->second.place; });
    for (const auto* each : own) {
      const auto [place, is_new] = places.try_emplace(each->first, places.size());
      if (is_new)
        history.figures.push_back({each->first, decltype(FigureHistory::times_us)(files.size())});
      FigureHistory& figure = history.figures[place->second];
      figure.times_us[run] = each->second.later_us;
      const std::size_t first =
          std::ranges::find_if(figure.times_us, [](const auto& time) { return time.has_value(); }) -
          figure.times_us.begin();
      const auto& changes =
          compared_with(figure.moves.empty() ? first : figure.moves.rbegin()->first).figures;
      if (const auto change = changes.find(figure.name);
          change != changes.end() && is_real(change->second.ratio))
        figure.moves[run] = change->second.ratio;
    }
  }
  std::ranges::stable_sort(history.figures, std::greater{}, furthest_move);
  return history;
}

}  // namespace

RunHistory history_of(const std::vector<ResultsFile>& files) {
  return follow(mapped(files, &ResultsFile::name), [&](std::size_t earlier, std::size_t later) {
    const RunComparison comparison = compare_runs(files[earlier].results, files[later].results);
    Common common{.warnings = comparison.warnings};
    for (const Change& change : comparison.changes)
      common.add(full_name(*change.after), median_us(*change.after), change.ratio);
    return common;
  });
}

RunHistory history_of(const TraceAnalyses& traces) {
  return follow(mapped(traces, &TraceAnalysis::file), [&](std::size_t earlier, std::size_t later) {
    const TraceComparison comparison = compare_traces(traces[earlier], traces[later]);
    Common common{.warnings = comparison.warnings};
    for (const TimeChange& change : comparison.changes) {
      if (change.shift) common.add(change.name, change.after_us, change.shift->ratio);
    }
    return common;
  });
}

}  // namespace study
