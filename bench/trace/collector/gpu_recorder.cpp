#include "bench/trace/collector/gpu_recorder.hpp"

#include <algorithm>

namespace study {
namespace {

constexpr std::size_t most_waiting = 16384;

}  // namespace

void GpuRecorder::remember(std::uint32_t number, const Submission& submission) {
  if (submissions_.insert_or_assign(number, submission).second) oldest_first_.push_back(number);
  if (oldest_first_.size() <= most_submissions) return;
  last_forgotten_ = oldest_first_.front();
  submissions_.erase(last_forgotten_);
  oldest_first_.pop_front();
}

Submission* GpuRecorder::find(std::uint32_t number) {
  const auto found = submissions_.find(number);
  return found == submissions_.end() ? nullptr : &found->second;
}

GpuRecorder::Sequence& GpuRecorder::sequence_of(int device) {
  auto found = sequences_.find(device);
  if (found == sequences_.end())
    found = sequences_.emplace(device, Sequence{{ledger_.past(), device}}).first;
  return found->second;
}

std::optional<Submission> GpuRecorder::accept(const GpuRecord& record) {
  const Submission* known = find(record.submission);
  const bool lost_its_label = known == nullptr && record.submission <= last_forgotten_;
  if (record.start == 0 || record.end < record.start || lost_its_label) {
    ++ledger_.process().dropped_records;
    return std::nullopt;
  }
  return known == nullptr ? Submission{.place = {ledger_.position()}} : *known;
}

void GpuRecorder::add_kernel(const GpuRecord& record, std::string_view symbol, KernelLaunch launch,
                             const std::function<double()>& occupancy) {
  const auto submission = accept(record);
  if (!submission) return;
  EntryId entry = submission->kernel;
  if (entry == no_entry || ledger_.kernel(entry).device != record.device) {
    Site site = submission->site;
    if (site.label == 0) site.label = ledger_.graph_label(symbol);
    entry = ledger_.kernel_entry(site, symbol, record.device);
  }
  Kernel& kernel = ledger_.kernel(entry);
  const Amount once{1, microseconds(record.end - record.start)};
  const Place& place = submission->place;
  Course& course = ledger_.course();
  course.add(place.position, {Counted::kernel, entry, 0, record.device}, once);
  if (place.series != no_entry)
    course.add(place.position, {Counted::series, place.series}, {.time_us = once.time_us});

  auto shape = std::ranges::find_if(kernel.shapes, [&](const KernelShape& each) {
    return each.launch.grid == launch.grid && each.launch.block == launch.block;
  });
  if (shape == kernel.shapes.end() && kernel.shapes.size() < most_shapes) {
    launch.occupancy = occupancy();
    shape = kernel.shapes.insert(shape, {launch});
  }
  if (shape != kernel.shapes.end()) {
    course.add(place.position,
               {Counted::shape, entry, static_cast<std::uint32_t>(shape - kernel.shapes.begin()),
                record.device},
               once);
    shape->launch.local_bytes = std::max(shape->launch.local_bytes, submission->local_bytes);
  }
  ledger_.add_event({record.start, record.end, entry, record.stream, Event::Of::kernel, true});
  add_span(record, *submission, kernel.author == Author::kokkos ? no_entry : entry);
}

void GpuRecorder::add_transfer(const GpuRecord& record, std::string_view direction, double bytes,
                               bool is_pageable) {
  const auto submission = accept(record);
  if (!submission) return;
  const EntryId entry = ledger_.operation_entry(OperationKind::transfer, direction, 0, no_entry);
  const Position position = submission->place.position;
  ledger_.course().add(
      position, {Counted::operation, entry, 0, record.device},
      {.count = 1, .bytes = bytes, .gpu_us = microseconds(record.end - record.start)});
  if (submission->is_cuda_copy)
    ledger_.course().add(position, {Counted::operation, submission->part_of}, {.bytes = bytes});
  if (is_pageable && submission->part_of != no_entry)
    ledger_.course().add(position, {Counted::pageable, submission->part_of}, {.bytes = bytes});
  ledger_.add_event({record.start, record.end, entry, record.stream, Event::Of::operation, true});
  add_span(record, *submission, no_entry);
}

void GpuRecorder::add_migration(const Migration& migration) {
  // A kernel's record comes long after those of the many pages that it has fetched.
  constexpr std::size_t most_migrations = 32 * most_waiting;
  if (migration.end < migration.start) return;
  Sequence& sequence = sequence_of(latest_device_);
  sequence.migrations.push(migration);
  while (sequence.migrations.size() > most_migrations) {
    if (sequence.waiting.empty()) {
      sequence.take_migrations(sequence.migrations.top().start + 1, ledger_.course());
    } else {
      sequence.take_earliest(ledger_.course());
    }
  }
}

void GpuRecorder::add_span(const GpuRecord& record, const Submission& submission,
                           EntryId user_kernel) {
  if (submission.part_of != no_entry)
    ledger_.course().add(submission.place.position,
                         {Counted::operation, submission.part_of, 0, record.device},
                         {.gpu_us = microseconds(record.end - record.start)});
  Sequence& sequence = sequence_of(latest_device_ = record.device);
  sequence.waiting.push({record.start, record.end, submission.place, user_kernel, submission.wait});
  if (sequence.waiting.size() > most_waiting) sequence.take_earliest(ledger_.course());
}

// They count once for the launch that started last before them.
void GpuRecorder::Sequence::take_migrations(Nanoseconds before, Course& course) {
  for (; !migrations.empty() && migrations.top().start < before; migrations.pop()) {
    const auto& [start, end, bytes, is_to_host] = migrations.top();
    const Position position = latest.place.position;
    const std::uint32_t direction = is_to_host ? 1 : 0;
    const bool is_first = std::exchange(migrated_at.at(direction), position) != position;
    course.add(position, clock.item(Counted::migration, latest_kernel, direction),
               {.count = is_first ? 1 : 0, .bytes = bytes, .gpu_us = microseconds(end - start)});
  }
}

void GpuRecorder::Sequence::take_earliest(Course& course) {
  Span span = waiting.top();
  waiting.pop();
  take_migrations(span.start, course);
  if (span.user_kernel != no_entry) latest_kernel = span.user_kernel;
  // A graph's nodes all have the place of its one launch.
  if (span.place.series != no_entry && span.place.position == latest.place.position) {
    span.wait = {};
    span.is_within_launch = true;
    clock.add(span, course);
    latest.end = std::max(latest.end, span.end);
    return;
  }
  end_launch(course);
  latest = span;
  pause_before_latest = clock.add(span, course);
  if (span.place.series != no_entry)
    course.series[span.place.series].add_time({span.place.number, span.start});
}

void GpuRecorder::Sequence::end_launch(Course& course) {
  const bool is_kernel = latest.user_kernel != no_entry;
  const Nanoseconds own = latest.end - latest.start;
  const auto previous =
      std::exchange(previous_kernel_time, is_kernel ? std::optional(own) : std::nullopt);
  if (!is_kernel || !previous || latest.wait.operation != no_entry) return;
  constexpr std::uint32_t steps = back_to_back_steps_us.size();
  const auto step_of = [](Nanoseconds time) -> std::uint32_t {
    return std::ranges::lower_bound(back_to_back_steps_us, microseconds(time)) -
           back_to_back_steps_us.begin();
  };
  const std::uint32_t longest = step_of(std::max(own, *previous));
  const std::uint32_t pause = step_of(pause_before_latest);
  if (longest < steps && pause < steps)
    course.add(latest.place.position,
               clock.item(Counted::back_to_back, latest.user_kernel, longest * steps + pause),
               {1, microseconds(pause_before_latest + own)});
}

void GpuRecorder::settle(Course& course) const {
  for (auto [device, rest] : sequences_) {
    while (!rest.waiting.empty()) rest.take_earliest(course);
    rest.take_migrations(UINT64_MAX, course);
    rest.end_launch(course);
  }
}

}  // namespace study
