// The course of a process's run, in bounded memory. Its time loop is known only at the end, so the
// totals are kept apart wherever a loop could start or end: at the first few launches of each
// kernel, and at its latest two.
#pragma once

#include <algorithm>
#include <array>

#include "bench/results/trace/trace_fields.hpp"

namespace study {

using Nanoseconds = std::uint64_t;
using EntryId = std::uint32_t;  // a place in one of a process's tables
// The user's launch n has the position 2n, and all that the host does before it has 2n - 1.
using Position = std::uint64_t;

constexpr EntryId no_entry = UINT32_MAX;
constexpr Position last_position = UINT64_MAX;

constexpr double microseconds(Nanoseconds time) { return static_cast<double>(time) / 1e3; }

// The scale of BackToBack. Beyond its end, the cost of a launch is lost in the rest.
constexpr std::array<double, 6> back_to_back_steps_us{1, 2, 5, 10, 20, 50};

enum class Counted : std::uint8_t {
  series,
  kernel,
  shape,         // `detail` is the shape
  back_to_back,  // `detail` holds the two steps
  operation,
  pageable,   // the bytes of an operation's that are
  migration,  // during or after a kernel, and `detail` is 1 for the way to the host
  kernel_time,
  transfer_time,
  idle_time,
  mpi_time,
  idle_in_region,
  host_work  // in a region, and `detail` is the kernel before it
};

constexpr int the_host = -1;

struct Item {
  Counted what;
  EntryId entry = 0;
  std::uint32_t detail = 0;
  int device = the_host;  // whose records gave it; every processor has the last six kinds

  auto operator<=>(const Item&) const = default;
};

struct Amount {
  Index count = 0;
  double time_us = 0;
  // Only an operation has these.
  Index repeats = 0;
  double bytes = 0;
  double gpu_us = 0;
  double idle_us = 0;
};

struct Total {
  Item item;
  Amount amount{};
};

struct Stretch {
  Position from = 0;
  bool stays_apart = false;
  std::vector<Total> totals{};  // by item

  void add(const Item& item, const Amount& more) {
    auto found = std::ranges::lower_bound(totals, item, {}, &Total::item);
    if (found == totals.end() || found->item != item) found = totals.insert(found, {item});
    Amount& sum = found->amount;
    sum = {sum.count + more.count, sum.time_us + more.time_us, sum.repeats + more.repeats,
           sum.bytes + more.bytes, sum.gpu_us + more.gpu_us,   sum.idle_us + more.idle_us};
  }
};

struct TimedLaunch {
  Index number = 0;  // in its series, from 1
  Nanoseconds start = 0;
};

// The launches of one kernel entry, or of one graph.
struct LaunchSeries {
  static constexpr Index first_few = 4;
  static constexpr std::size_t most_sampled = 512;

  std::string marker{};  // what a StepTimer knows it by
  std::string region{};
  EntryId kernel = no_entry;
  bool on_gpu = false;
  Index count = 0;
  std::vector<Position> firsts{};
  std::array<Position, 2> lasts{};
  std::vector<TimedLaunch> sampled{};
  std::array<TimedLaunch, 2> latest{};
  int halvings = 0;

  void add_time(TimedLaunch launch) {
    if (launch.number > latest[1].number) {
      latest = {latest[1], launch};
    } else if (launch.number > latest[0].number) {
      latest[0] = launch;
    }
    if (is_sampled(launch.number)) sampled.push_back(launch);
    if (sampled.size() <= most_sampled) return;
    ++halvings;
    std::erase_if(sampled, [&](const TimedLaunch& each) { return !is_sampled(each.number); });
  }

 private:
  // Neighbours, which give a step's time. Multiples of the golden ratio keep to no period, and so
  // neither miss nor favour what a program does in every nth step.
  bool is_sampled(Index number) const {
    const auto is_drawn = [&](std::uint64_t n) {
      return n * 0x9e3779b97f4a7c15 <= UINT64_MAX >> halvings;
    };
    return number <= first_few || is_drawn(number) || is_drawn(number - 1);
  }
};

struct Course {
  std::vector<Stretch> stretches{Stretch{}};
  std::vector<LaunchSeries> series{};

  void add(Position position, const Item& item, const Amount& amount) {
    (std::ranges::upper_bound(stretches, position, {}, &Stretch::from) - 1)->add(item, amount);
  }
};

void visit_fields(Is<Stretch> auto& stretch, auto& field) {
  field("from", stretch.from);
  field("totals", stretch.totals);
}

void visit_fields(Is<LaunchSeries> auto& series, auto& field) {
  field("marker", series.marker);
  field("region", series.region);
  field("kernel", series.kernel);
  field("on_gpu", series.on_gpu);
  field("count", series.count);
  field("firsts", series.firsts);
  field("lasts", series.lasts);
  field("sampled", series.sampled);
  field("latest", series.latest);
}

}  // namespace study
