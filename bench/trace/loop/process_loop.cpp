#include "bench/trace/loop/process_loop.hpp"

#include <cmath>
#include <utility>

#include "bench/base/lists.hpp"
#include "bench/trace/loop/amounts.hpp"

namespace study {
namespace {

// A timer knows no labels or regions on a GPU, so it counts every launch of the symbol.
Index launches_like(const Recurrence& launch, Position until, const ProcessLoop& process) {
  Index sum = 0;
  for (const Recurrence& each : process.recurrences)
    sum += each.marker == launch.marker ? each.up_to(until).count : 0;
  return sum;
}

Index marker_number(const FoundLoop& loop, Index step, const ProcessLoop& process) {
  const Recurrence& marker = *loop.marker;
  const auto number_of = [&](Index known) {
    return launches_like(marker, marker.positions.at(known), process);
  };
  if (marker.positions.contains(step)) return number_of(step);
  const double each = static_cast<double>(number_of(loop.last) - number_of(loop.first)) /
                      static_cast<double>(std::max<Index>(1, loop.steps() - 1));
  return number_of(loop.first) + std::llround(each * static_cast<double>(step - loop.first));
}

}  // namespace

ProcessLoop::ProcessLoop(const ProcessPart& recorded, const LoopChoice& choice)
    : part(recorded), whole(whole_work(part)), recurrences(recurrences_in(part)) {
  Recurrences all;
  for (const Recurrence& each : recurrences) {
    // A launch that failed, or was only captured into a graph, has no time.
    if (!each.starts.empty()) all.push_back(&each);
  }
  // The name is a path, or a run of the names in one.
  const std::string name = "/" + choice.region + "/";
  eligible = all_where(all, [&](const Recurrence* each) {
    return !choice.region.empty() && ("/" + each->region + "/").find(name) != std::string::npos;
  });
  has_the_region = !eligible.empty();
  if (!has_the_region) eligible = all;
  if (eligible.empty()) return;

  LoopSearch search{all, eligible, whole.regions, part.was_stopped, !part.process.complete};
  for (const Region& region : whole.regions) {
    if (has_the_region && ("/" + region.name + "/").ends_with(name)) search.visits += region.count;
  }
  if (const auto known = choice.known.find({part.process.program, part.process.rank});
      known != choice.known.end())
    search.known = &known->second;
  loops = find_loops(search);
  const auto& loop = loops.time_loop;
  begin = loop ? loop->begin() : eligible.front()->first();
  end = loop ? loop->end : std::ranges::max(mapped(eligible, &Recurrence::last));
  start = loop ? loop->start() : eligible.front()->starts.at(1);
  judged = work_between(part, begin, end);
}

ProcessMarks marks_of(const ProcessLoop& process, Index steps) {
  ProcessMarks own{process.part.process.program, process.part.process.rank};
  const auto& loop = process.loops.time_loop;
  if (!loop) {
    const Recurrence& first = *process.eligible.front();
    const Recurrence& last = *std::ranges::max(process.eligible, {}, &Recurrence::last);
    own.marks = {{first.marker, launches_like(first, process.begin, process)},
                 {last.marker, launches_like(last, process.end, process), 1, true}};
    return own;
  }
  own.ends_at_last = steps > 0 && (process.part.was_stopped || steps < loop->steps());
  const Index last = own.ends_at_last ? loop->first + steps : loop->last;
  // The first step loads the kernels.
  const Index first = loop->first == 1 && last > 2 ? 2 : loop->first;
  // The marks between serve a run that turns out to have fewer steps.
  for (Index previous = 0; const double share : {0.0, 0.5, 0.875, 1.0}) {
    const Index step = first + std::llround(share * static_cast<double>(last - first));
    if (step != std::exchange(previous, step))
      own.marks.push_back({loop->marker->marker, marker_number(*loop, step, process),
                           static_cast<double>(step - first)});
  }
  return own;
}

}  // namespace study
