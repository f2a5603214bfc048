#include "bench/trace/loop/loop_finder.hpp"

#include "bench/base/lists.hpp"
#include "bench/trace/loop/step_marker.hpp"

namespace study {
namespace {

constexpr Index least_steps = 3;
constexpr std::size_t most_loops = 8;

// A step is no ordinary one if it takes this much longer than every other, and if the excess is
// neither noise nor too little to matter.
constexpr double far_slower = 1.5;
constexpr double least_excess_us = 2000;
constexpr double least_excess_share = 0.05;

// A loop with less of the kernels' time is a detail of a program that has none.
constexpr double least_kernel_share = 0.01;
// The time loop comes after the set-up, which in a short trial may take many times as long.
constexpr double least_share_of_earlier = 0.05;

double longest_step_us(const std::map<Index, double>& intervals, const FoundLoop& loop) {
  double longest = 0;
  for (const auto& [number, time_us] : intervals) {
    if (number >= loop.first && number < loop.last) longest = std::max(longest, time_us);
  }
  return longest;
}

// Leaves out a slow start, and a last launch that comes long after the loop.
void set_slow_steps_aside(FoundLoop& loop) {
  const auto intervals = loop.marker->intervals_us();
  const auto stands_out = [&](Index step, const FoundLoop& rest) {
    if (rest.steps() < least_steps || !intervals.contains(step)) return false;
    const double longest = longest_step_us(intervals, rest);
    return intervals.at(step) >
           std::max(far_slower * longest,
                    longest + std::max(least_excess_us, least_excess_share * rest.span_us()));
  };
  const Index inner_last = loop.last - 1;
  for (Index step = LaunchSeries::first_few - 1; step >= 1 && loop.first == 1; --step) {
    const Index last = inner_last - step >= least_steps ? inner_last : loop.last;
    if (stands_out(step, {loop.marker, step + 1, last})) loop.first = step + 1;
  }
  if (stands_out(inner_last, {loop.marker, loop.first, inner_last})) loop.last = inner_last;
}

// The last step ends with the last launch that could still be part of it.
Position end_of(const FoundLoop& loop, const Recurrences& all) {
  const Recurrence& marker = *loop.marker;
  const Position last_marker = marker.positions.at(loop.last);
  const Position limit = loop.last < marker.count ? marker.last() : last_position;
  const Nanoseconds last_start = marker.starts.at(loop.last);
  const double longest_us = 2 * longest_step_us(marker.intervals_us(), loop) + least_excess_us;
  Position end = last_marker;
  for (const Recurrence* each : all) {
    const Index within = each->launches(loop.begin(), last_marker);
    if (within < 2) continue;
    // A kernel that comes at most once a step has had its turn after one launch.
    const Index most_launches = within < loop.steps() ? 1 : within;
    for (const auto& [number, position] : each->positions) {
      const Nanoseconds start = std::max(each->starts.at(number), last_start);
      if (position > end && position < limit && microseconds(start - last_start) <= longest_us &&
          each->launches(last_marker, position) <= most_launches)
        end = position;
    }
  }
  return end;
}

double kernel_us_between(Position from, Position to, const Recurrences& all) {
  double sum = 0;
  for (const Recurrence* each : all) sum += each->up_to(to).time_us - each->up_to(from - 1).time_us;
  return sum;
}

FoundLoop loop_of(const Recurrence& marker, const Recurrences& all) {
  FoundLoop loop{&marker, 1, marker.count};
  set_slow_steps_aside(loop);
  loop.end = end_of(loop, all);
  loop.kernel_us = kernel_us_between(loop.begin(), loop.end, all);
  return loop;
}

bool overlap(const FoundLoop& a, const FoundLoop& b) {
  return a.begin() <= b.end && b.begin() <= a.end;
}

// In the order of the run. Each is found from the heaviest kernel that is in no loop yet.
std::vector<FoundLoop> loops_among(const Surroundings& around, const Recurrences& all) {
  std::vector<FoundLoop> loops;
  for (Recurrences rest = around.recurring; !rest.empty() && loops.size() < most_loops;) {
    const Recurrence* heaviest = std::ranges::max(rest, {}, &Recurrence::kernel_us);
    const FoundLoop loop = loop_of(step_marker(*heaviest, around), all);
    if (std::ranges::none_of(loops, [&](const FoundLoop& each) { return overlap(each, loop); }))
      loops.push_back(loop);
    std::erase_if(rest, [&](const Recurrence* each) {
      return each == heaviest || each->launches(loop.begin() - 1, loop.end) > 0;
    });
  }
  std::ranges::sort(loops, {}, &FoundLoop::begin);
  return loops;
}

bool displaces(const FoundLoop& later, const FoundLoop& earlier) {
  return later.kernel_us >= earlier.kernel_us ||
         (later.kernel_us >= least_share_of_earlier * earlier.kernel_us &&
          has_enough_steps(later.steps(), earlier.steps()));
}

std::optional<FoundLoop> known_loop(const LoopSearch& search) {
  if (search.known == nullptr) return std::nullopt;
  const KnownLoop& known = *search.known;
  const Recurrence* marker = first_where(search.all, [&](const Recurrence* each) {
    return each->name == known.kernel && each->region == known.region &&
           each->count >= (search.was_stopped ? known.first : least_steps);
  });
  if (marker == nullptr) return std::nullopt;
  if (!search.was_stopped) return loop_of(*marker, search.all);
  return FoundLoop{marker, known.first, marker->count,
                   std::ranges::max(mapped(search.all, &Recurrence::last))};
}

std::optional<FoundLoop> time_loop_of(const LoopSearch& search, const Surroundings& around) {
  if (const auto known = known_loop(search)) return known;
  if (const Recurrence* once_a_visit = first_where(
          around.recurring, [&](const Recurrence* each) { return each->count == search.visits; }))
    return loop_of(*once_a_visit, search.all);
  std::optional<FoundLoop> chosen;
  const double least_us = least_kernel_share * kernel_us_between(1, last_position, search.eligible);
  for (const FoundLoop& loop : loops_among(around, search.all)) {
    const double with_slow_steps_us = kernel_us_between(
        loop.marker->first(), std::max(loop.end, loop.marker->last()), search.all);
    if (with_slow_steps_us >= least_us && (!chosen || displaces(loop, *chosen))) chosen = loop;
  }
  return chosen;
}

}  // namespace

FoundLoops find_loops(const LoopSearch& search) {
  const auto among = [&](const Recurrences& some) {
    return Surroundings{
        all_where(some, [](const Recurrence* each) { return each->count >= least_steps; }),
        search.regions, search.was_stopped || search.broke_off};
  };
  const auto chosen = time_loop_of(search, among(search.eligible));
  if (!chosen) return {};
  return {chosen, all_where(loops_among(among(search.all), search.all),
                            [&](const FoundLoop& each) { return !overlap(each, *chosen); })};
}

}  // namespace study
