#include "bench/trace/collector/course_recorder.hpp"

namespace study {

Place CourseRecorder::add_launch(EntryId entry) {
  constexpr std::size_t spare_stretches = 64;
  const Position position = 2 * ++launches_;
  LaunchSeries& series = course_.series[entry];
  const bool is_early = ++series.count <= LaunchSeries::first_few;
  series.lasts = {series.lasts[1], position};
  if (is_early) {
    series.firsts.push_back(position);
    part_at(position, true);
  }
  course_.stretches.back().add({Counted::series, entry}, {.count = 1});
  part_at(position + 1, is_early);
  if (course_.stretches.size() > 2 * needed_stretches_ + spare_stretches) join_needless_stretches();
  return {position, entry, series.count};
}

void CourseRecorder::part_at(Position position, bool stays_apart) {
  constexpr std::size_t items_of_a_launch = 8;
  course_.stretches.emplace_back(Stretch{position, stays_apart}).totals.reserve(items_of_a_launch);
}

void CourseRecorder::join_needless_stretches() {
  std::vector<Position> after_lasts;
  for (const LaunchSeries& series : course_.series) {
    for (const Position last : series.lasts) after_lasts.push_back(last + 1);
  }
  std::ranges::sort(after_lasts);
  std::vector<Stretch> needed;
  for (Stretch& stretch : course_.stretches) {
    if (needed.empty() || stretch.stays_apart ||
        std::ranges::binary_search(after_lasts, stretch.from)) {
      needed.push_back(std::move(stretch));
    } else {
      for (const auto& [item, amount] : stretch.totals) needed.back().add(item, amount);
    }
  }
  needed_stretches_ = needed.size();
  course_.stretches = std::move(needed);
}

}  // namespace study
