#include "bench/trace/collector/gpu_recorder.hpp"

#include <algorithm>
#include <array>

namespace study {
namespace {

constexpr std::size_t most_waiting = 16384;

// The scale of BackToBack. Beyond its end, the cost of a launch is lost in the rest.
constexpr std::array<double, 6> steps_us{1, 2, 5, 10, 20, 50};

void count_back_to_back(Kernel& kernel, Nanoseconds longest, Nanoseconds pause, Nanoseconds own) {
  const auto* longest_step = std::ranges::lower_bound(steps_us, microseconds(longest));
  const auto* pause_step = std::ranges::lower_bound(steps_us, microseconds(pause));
  if (longest_step == steps_us.end() || pause_step == steps_us.end()) return;
  auto& all = kernel.back_to_back;
  auto same = std::ranges::find_if(all, [&](const BackToBack& each) {
    return each.longest_us == *longest_step && each.pause_us == *pause_step;
  });
  if (same == all.end()) same = all.insert(same, {*longest_step, *pause_step});
  ++same->count;
  same->total_us += microseconds(pause + own);
}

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

std::optional<Submission> GpuRecorder::accept(const GpuRecord& record) {
  const Submission* known = find(record.submission);
  const bool lost_its_label = known == nullptr && record.submission <= last_forgotten_;
  if (record.start == 0 || record.end < record.start || lost_its_label) {
    ++ledger_.process().dropped_records;
    return std::nullopt;
  }
  return known == nullptr ? Submission{} : *known;
}

void GpuRecorder::add_kernel(const GpuRecord& record, std::string_view symbol, KernelLaunch launch,
                             const std::function<double()>& occupancy) {
  const auto submission = accept(record);
  if (!submission) return;
  const bool is_known =
      submission->kernel != no_entry && ledger_.kernel(submission->kernel).device == record.device;
  const EntryId entry =
      is_known ? submission->kernel : ledger_.kernel_entry(submission->site, symbol, record.device);
  Kernel& kernel = ledger_.kernel(entry);
  const double elapsed = microseconds(record.end - record.start);
  ++kernel.launches;
  kernel.total_us += elapsed;

  auto shape = std::ranges::find_if(kernel.shapes, [&](const KernelShape& each) {
    return each.launch.grid == launch.grid && each.launch.block == launch.block;
  });
  if (shape == kernel.shapes.end() && kernel.shapes.size() < most_shapes) {
    launch.occupancy = occupancy();
    launch.count = 0;
    shape = kernel.shapes.insert(shape, {launch});
  }
  if (shape != kernel.shapes.end()) {
    ++shape->launch.count;
    shape->total_us += elapsed;
    shape->launch.local_bytes = std::max(shape->launch.local_bytes, submission->local_bytes);
    shape->reached_bytes = std::max(shape->reached_bytes, submission->reached_bytes);
  }
  ledger_.add_event({record.start, record.end, entry, record.stream, true, true});
  add_span(record, *submission, kernel.author == Author::kokkos ? no_entry : entry);
}

void GpuRecorder::add_transfer(const GpuRecord& record, std::string_view direction, double bytes) {
  const auto submission = accept(record);
  if (!submission) return;
  const EntryId entry = ledger_.operation_entry(OperationKind::transfer, direction, 0, no_entry);
  Operation& transfers = ledger_.operation(entry);
  ++transfers.count;
  transfers.bytes += bytes;
  transfers.gpu_us += microseconds(record.end - record.start);
  if (submission->is_cuda_copy) ledger_.operation(submission->part_of).bytes += bytes;
  ledger_.add_event({record.start, record.end, entry, record.stream, false, true});
  add_span(record, *submission, no_entry);
}

void GpuRecorder::add_span(const GpuRecord& record, const Submission& submission,
                           EntryId user_kernel) {
  if (submission.part_of != no_entry)
    ledger_.operation(submission.part_of).gpu_us += microseconds(record.end - record.start);
  sequence_.waiting.push({record.start, record.end, record.submission, user_kernel,
                          submission.waited_for, submission.own_work});
  if (sequence_.waiting.size() > most_waiting) sequence_.take_earliest(ledger_.process().work);
}

void GpuRecorder::Sequence::take_earliest(TracedWork& work) {
  const Span span = waiting.top();
  waiting.pop();
  const Nanoseconds pause = clock.add(span.start, span.end, span.user_kernel != no_entry);
  // A graph's nodes all have the number of its one launch.
  if (latest.end != 0 && span.submission == latest.submission) {
    latest.end = std::max(latest.end, span.end);
    return;
  }
  if (span.waited_for != no_entry)
    work.operations[span.waited_for].idle_us +=
        microseconds(pause - std::min(pause, span.own_work));
  end_launch(work);
  latest = span;
  pause_before_latest = pause;
}

void GpuRecorder::Sequence::end_launch(TracedWork& work) {
  const bool is_kernel = latest.user_kernel != no_entry;
  const Nanoseconds own = latest.end - latest.start;
  if (is_kernel && latest.waited_for == no_entry && previous_kernel_time)
    count_back_to_back(work.kernels[latest.user_kernel], std::max(own, *previous_kernel_time),
                       pause_before_latest, own);
  previous_kernel_time = is_kernel ? std::optional(own) : std::nullopt;
}

bool GpuRecorder::settle(TracedWork& work) const {
  if (sequence_.waiting.empty()) return false;
  Sequence rest = sequence_;
  while (!rest.waiting.empty()) rest.take_earliest(work);
  rest.end_launch(work);
  work.activity = rest.clock.activity();
  return true;
}

}  // namespace study
