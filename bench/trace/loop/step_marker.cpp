#include "bench/trace/loop/step_marker.hpp"

#include <set>

#include "bench/base/lists.hpp"
#include "bench/trace/loop/amounts.hpp"

namespace study {
namespace {

// A set-up or an ending may launch a kernel of the loop so many times more.
constexpr Index few_extra_launches = 3;
// So many equal rounds of inner kernels are the stages of a step, as in Runge-Kutta. With more, the
// rarer kernels are more likely output.
constexpr Index most_stages = 4;
// Output rarely takes this much of a loop's time in kernels, and its steps rarely take less.
constexpr double large_share = 1.0 / 3;

// The launches of `inner` between each of the first few of `outer` and the next.
std::vector<Index> first_groups(const Recurrence& inner, const Recurrence& outer) {
  std::vector<Index> groups;
  for (Index n = 1; n < std::min(outer.count, LaunchSeries::first_few); ++n)
    groups.push_back(inner.launches(outer.positions.at(n), outer.positions.at(n + 1)));
  return groups;
}

Recurrences alternating_with(const Recurrence& member, const Surroundings& around) {
  return all_where(around.recurring, [&](const Recurrence* other) {
    return other == &member ||
           (std::abs(other->count - member.count) <= few_extra_launches &&
            std::ranges::all_of(first_groups(member, *other), [](Index n) { return n == 1; }));
  });
}

// The one that comes first among those that alternate with it, itself included.
const Recurrence& head_of(const Recurrence& member, const Surroundings& around) {
  const Recurrences companions = alternating_with(member, around);
  // Those with more launches have had some in the set-up. After a broken last step the count cannot
  // tell, but those have come twice by the time that all have come once.
  const Index fewest = std::ranges::min(mapped(companions, &Recurrence::count));
  const Position all_came = std::ranges::max(mapped(companions, &Recurrence::first));
  return *first_where(companions, [&](const Recurrence* each) {
    return around.was_cut_short ? each->up_to(all_came).count == 1 : each->count == fewest;
  });
}

// Of the kernels' time while `span` recurs.
double share_of(const Recurrences& some, const Recurrence& span, const Surroundings& around) {
  const auto time_us = [&](const Recurrences& all) {
    double sum = 0;
    for (const Recurrence* each : all)
      sum += each->up_to(span.last()).time_us - each->up_to(span.first()).time_us;
    return sum;
  };
  return time_us(some) / time_us(around.recurring);
}

// Whether the launch lies in a region that was entered `count` times.
bool has_region_entered(Index count, const Recurrence& launch, const Surroundings& around) {
  return std::ranges::any_of(around.regions, [&](const Region& region) {
    return region.count == count && lies_in(launch.region, region.name);
  });
}

// How a rarer launch divides a more frequent one into groups.
class Nesting {
 public:
  Nesting(const Recurrence& outer, const Recurrence& inner, const Surroundings& around)
      : outer_(outer),
        inner_(inner),
        around_(around),
        groups_(first_groups(inner, outer)),
        within_(inner.launches_within(outer)) {}

  bool outer_is_the_step() const {
    if (std::ranges::min(groups_) == 0 || !spans_the_inner_one()) return false;
    if (within_ <= outer_.count) return true;
    if (has_region_entered(inner_.count, outer_, around_)) return false;
    if (has_region_entered(outer_.count, inner_, around_)) return true;
    const Recurrences companions = alternating_with(outer_, around_);
    const auto any = [&](auto test) {
      return std::ranges::any_of(companions,
                                 [&](const Recurrence* each) { return (this->*test)(*each); });
    };
    if (!any(&Nesting::comes_between_rounds)) return false;
    const bool has_opener = any(&Nesting::opens_each_group);
    const bool has_closer = any(&Nesting::closes_each_group);
    if (has_opener && has_closer) return true;
    if (share_of(companions, outer_, around_) >= large_share) return true;
    // A solver's iterations vary. So do the steps between outputs at set times, but those have an
    // output at both ends of the run or at neither, which a run that was cut short cannot show.
    if (groups_vary()) return (has_opener || has_closer) && !around_.was_cut_short;
    return (has_opener || has_closer) && groups_[0] <= most_stages;
  }

 private:
  Index before(const Recurrence& outer) const { return inner_.up_to(outer.first()).count; }
  Index after(const Recurrence& outer) const {
    return inner_.launches(outer.last(), last_position);
  }

  // A last group that is short comes from one more output at the end.
  bool groups_vary() const {
    const Index size = groups_[0];
    const bool has_equal_total =
        within_ <= size * (outer_.count - 1) && within_ >= size * (outer_.count - 2);
    return std::ranges::count(groups_, size) != std::ssize(groups_) || !has_equal_total;
  }

  bool opens_each_group(const Recurrence& outer) const {
    if (groups_vary() || around_.was_cut_short) return before(outer) == 0 && after(outer) > 0;
    return after(outer) == groups_[0];
  }

  bool closes_each_group(const Recurrence& outer) const {
    if (around_.was_cut_short)
      return groups_vary() ? before(outer) > 0 : before(outer) == groups_[0];
    return after(outer) == 0 && before(outer) >= (groups_vary() ? 1 : groups_[0]);
  }

  // Work that is needed now and then, such as a new list of neighbours, breaks into a round of the
  // inner kernels. The kernels around a solver come between two rounds.
  bool comes_between_rounds(const Recurrence& outer) const {
    const Position start = inner_.first() - 1;
    for (const Recurrence* other : alternating_with(inner_, around_)) {
      const Index missing = inner_.count - other->launches(start, last_position);
      if (missing != 0 && !(missing == 1 && around_.was_cut_short)) continue;
      for (const auto& [number, position] : outer.positions) {
        if (position > start && other->launches(start, position) != inner_.up_to(position).count)
          return false;
      }
    }
    return true;
  }

  // The inner one may also have served an earlier loop, which then has kernels of its own.
  bool spans_the_inner_one() const {
    const Index slack =
        3 * std::max(within_ / (outer_.count - 1), std::ranges::max(groups_)) + few_extra_launches;
    const auto is_earlier_loop = [&](const Recurrence* other) {
      return other->last() < outer_.first() && 2 * inner_.launches_within(*other) >= before(outer_);
    };
    return after(outer_) <= slack &&
           (before(outer_) <= slack || std::ranges::any_of(around_.recurring, is_earlier_loop));
  }

  const Recurrence& outer_;
  const Recurrence& inner_;
  const Surroundings& around_;
  std::vector<Index> groups_;
  Index within_;
};

// The heaviest kernel may be one that comes only now and then.
// Gives the steps between its launches, or null if it is no such kernel.
const Recurrence* steps_between(const Recurrence& heavy, const Surroundings& around) {
  std::set<Index> tried;
  Recurrences others = around.recurring;
  std::ranges::stable_sort(others, std::greater{}, &Recurrence::kernel_us);
  for (const Recurrence* other : others) {
    if (other->launches_within(heavy) <= most_stages * (heavy.count - 1) ||
        !tried.insert(other->count).second)
      continue;
    const Recurrence& head = head_of(*other, around);
    if (share_of(alternating_with(head, around), heavy, around) >= large_share &&
        !Nesting(heavy, head, around).outer_is_the_step())
      return &head;
  }
  return nullptr;
}

}  // namespace

const Recurrence& step_marker(const Recurrence& member, const Surroundings& around) {
  const Recurrence* marker = &head_of(member, around);
  if (const Recurrence* steps = steps_between(*marker, around)) marker = steps;
  Recurrences rarer = around.recurring;
  std::ranges::stable_sort(rarer, std::greater{}, &Recurrence::count);
  std::set<const Recurrence*> tried;
  for (const Recurrence* other : rarer) {
    if (other->count >= marker->count || marker->launches_within(*other) == 0 ||
        tried.contains(other))
      continue;
    const Recurrences companions = alternating_with(*other, around);
    tried.insert(companions.begin(), companions.end());
    if (contains(companions, marker)) continue;
    const Recurrence& head = head_of(*other, around);
    if (Nesting(head, *marker, around).outer_is_the_step()) marker = &head;
  }
  return *marker;
}

}  // namespace study
