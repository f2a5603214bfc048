#include "bench/trace/loop/recurrence.hpp"

namespace study {
namespace {

void append_series(Recurrence& recurrence, const LaunchSeries& series) {
  const Index earlier = recurrence.count;
  recurrence.count += series.count;
  for (Index number = earlier; const Position position : series.firsts)
    recurrence.positions[++number] = position;
  if (series.count > 1) recurrence.positions[recurrence.count - 1] = series.lasts[0];
  recurrence.positions[recurrence.count] = series.lasts[1];
  std::erase_if(recurrence.positions, [&](const auto& each) {
    return each.first > LaunchSeries::first_few && each.first < recurrence.count - 1;
  });
  for (const TimedLaunch& launch : series.sampled)
    recurrence.starts[earlier + launch.number] = launch.start;
  for (const TimedLaunch& launch : series.latest) {
    if (launch.number > 0) recurrence.starts[earlier + launch.number] = launch.start;
  }
}

}  // namespace

Amount Recurrence::up_to(Position position) const {
  const auto next = so_far.upper_bound(position);
  return next == so_far.begin() ? Amount{} : std::prev(next)->second;
}

std::map<Index, double> Recurrence::intervals_us() const {
  std::map<Index, double> intervals;
  for (const auto& [number, start] : starts) {
    const auto next = starts.find(number + 1);
    if (next != starts.end() && next->second > start)
      intervals[number] = microseconds(next->second - start);
  }
  return intervals;
}

std::vector<Recurrence> recurrences_in(const ProcessPart& part) {
  std::vector<Recurrence> all;
  std::vector<std::size_t> of_series;
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> latest;
  for (const LaunchSeries& series : part.course.series) {
    const std::string name =
        series.kernel == no_entry ? "a graph" : part.process.work.kernels.at(series.kernel).name;
    // A series goes on from one that had another running number, if that one has ended.
    const auto [found, is_new] =
        latest.try_emplace({name, series.region, series.marker}, all.size());
    if (is_new || all[found->second].last() > series.firsts.at(0)) {
      found->second = all.size();
      all.push_back({name, series.region, series.marker, series.on_gpu});
    }
    append_series(all[found->second], series);
    of_series.push_back(found->second);
  }
  for (const Stretch& stretch : part.course.stretches) {
    for (const auto& [item, amount] : stretch.totals) {
      if (item.what != Counted::series) continue;
      Recurrence& own = all.at(of_series.at(item.entry));
      const Amount before = own.up_to(last_position);
      own.so_far[stretch.from] = {before.count + amount.count, before.time_us + amount.time_us};
    }
  }
  // A process that broke off has launches that the GPU never reported. The start of the one
  // before stands in for theirs.
  for (Recurrence& each : all) {
    if (each.starts.empty()) continue;
    for (const auto& [number, position] : each.positions) {
      const auto next = each.starts.upper_bound(number);
      each.starts.try_emplace(number,
                              (next == each.starts.begin() ? next : std::prev(next))->second);
    }
  }
  return all;
}

}  // namespace study
