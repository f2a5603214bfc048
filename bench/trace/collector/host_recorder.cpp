#include "bench/trace/collector/host_recorder.hpp"

#include <string>

namespace study {
namespace {

// Calls of one kind that come this close together are one wait, as in a loop around MPI_Test.
constexpr Nanoseconds polling_gap = 5'000;

// The View in "Kokkos::View::initialization [x] via memset", and likewise for its destruction.
std::optional<std::string_view> view_set_up_by(std::string_view label) {
  const auto open = label.find(" [");
  const auto close = label.rfind(']');
  if (!label.starts_with("Kokkos::View::") || open >= close || close == label.npos)
    return std::nullopt;
  return label.substr(open + 2, close - open - 2);
}

bool waits_for_a_result(std::string_view fence) {
  return fence.starts_with("Kokkos::parallel_") || fence.starts_with("Kokkos::Impl::Parallel");
}

// The user cannot remove these, other than by making fewer Views.
bool is_part_of_allocating(std::string_view fence) {
  const auto has = [&](std::string_view words) { return fence.find(words) != fence.npos; };
  return fence.starts_with("Kokkos::View::") || has("ViewValueFunctor") ||
         has("SharedAllocationRecord") || has("Space::impl_allocate") ||
         has("Space::impl_deallocate") || has("async malloc") || has("async free");
}

}  // namespace

HostRecorder::Thread& HostRecorder::enter(Moment now) {
  Thread& thread = threads_[now.thread];
  thread.view_without_header = no_entry;
  thread.region = regions_.current(now.thread);
  if (thread.scopes.empty() && thread.wait.operation != no_entry &&
      now.time > thread.back_in_own_code)
    thread.wait.own_work += now.time - thread.back_in_own_code;
  thread.back_in_own_code = now.time;
  return thread;
}

EntryId HostRecorder::enclosing_operation(const Thread& thread) {
  for (const Scope& scope : thread.scopes) {
    if (scope.operation != no_entry) return scope.operation;
  }
  return no_entry;
}

EntryId HostRecorder::operation_here(Thread& thread, OperationKind kind, std::string_view name,
                                     Weight weight) {
  const EntryId entry = ledger_.operation_entry(kind, name, thread.region, thread.last_kernel);
  if (thread.wait.operation == no_entry) thread.wait.from = thread.back_in_own_code;
  if (thread.wait.operation == no_entry || weight >= thread.weight) {
    thread.wait.operation = entry;
    thread.weight = weight;
  }
  return entry;
}

void HostRecorder::note_user_kernel(Thread& thread, EntryId kernel) {
  thread.wait = {};
  thread.last_kernel = kernel;
  thread.has_launched = true;
  thread.last_fence = no_entry;
}

void HostRecorder::begin_kernel(Moment now, std::string_view label, Pattern pattern, bool on_gpu) {
  Thread& thread = enter(now);
  Scope scope{.start = now.time,
              .position = ledger_.position(),
              .site = {ledger_.label_entry(label), thread.region, pattern},
              .is_kernel = true};
  if (const auto view = view_set_up_by(label); view && enclosing_operation(thread) == no_entry)
    scope.operation = operation_here(thread, OperationKind::allocation, *view, Weight::heavy);
  if (!on_gpu) {
    scope.host_kernel = ledger_.kernel_entry(scope.site, "");
    scope.place = {scope.position};
    if (ledger_.kernel(scope.host_kernel).author != Author::kokkos) {
      scope.place = ledger_.add_launch(scope.host_kernel, now.time);
      note_user_kernel(thread, scope.host_kernel);
    }
  }
  thread.scopes.push_back(scope);
}

void HostRecorder::begin_deep_copy(Moment now, std::string_view to, std::string_view from,
                                   double bytes) {
  Thread& thread = enter(now);
  Scope scope{now.time, ledger_.position()};
  if (enclosing_operation(thread) == no_entry) {
    const std::string name = std::string(from).append(" -> ").append(to);
    scope.operation = operation_here(thread, OperationKind::deep_copy, name, Weight::heavy);
    ledger_.count_operation(scope.operation, bytes);
  }
  thread.scopes.push_back(scope);
}

void HostRecorder::begin_fence(Moment now, std::string_view name, int space) {
  Thread& thread = enter(now);
  Scope scope{now.time, ledger_.position()};
  if (enclosing_operation(thread) == no_entry) {
    const bool for_result = waits_for_a_result(name);
    const auto kind =
        is_part_of_allocating(name) ? OperationKind::allocation : OperationKind::fence;
    scope.operation = for_result
                          ? operation_here(thread, OperationKind::reduction, "", Weight::reduction)
                          : operation_here(thread, kind, name, Weight::fence);
    // Kokkos announces a reduction's wait twice, and one Kokkos::fence() once for each space.
    const bool is_the_same_wait =
        scope.operation == thread.last_fence && (for_result || space != thread.last_fence_space);
    if (!is_the_same_wait) {
      ledger_.count_operation(scope.operation, 0);
      thread.last_fence = scope.operation;
      thread.last_fence_space = space;
    }
  }
  thread.scopes.push_back(scope);
}

void HostRecorder::begin_call(Moment now, OperationKind kind, std::string_view name, double bytes) {
  const EntryId new_view = threads_[now.thread].view_without_header;
  Thread& thread = enter(now);
  Scope scope{now.time, ledger_.position()};
  const bool in_launch = !thread.scopes.empty() && thread.scopes.back().is_kernel;
  const bool is_copy = kind == OperationKind::deep_copy;
  if (is_copy && new_view != no_entry) {
    scope.operation = new_view;
  } else if (enclosing_operation(thread) == no_entry && !(in_launch && is_copy)) {
    const bool is_wait = kind == OperationKind::fence;
    const Weight weight = kind == OperationKind::mpi ? Weight::mpi
                          : is_wait                  ? Weight::fence
                          : is_copy                  ? Weight::cuda_copy
                                                     : Weight::heavy;
    scope.operation =
        operation_here(thread, kind, in_launch && is_wait ? wait_in_launch : name, weight);
    scope.is_cuda_copy = is_copy;
    ledger_.count_operation(scope.operation, bytes);
  }
  thread.scopes.push_back(scope);
}

void HostRecorder::end(Moment now) {
  Thread& thread = threads_[now.thread];
  if (thread.scopes.empty()) return;
  const Scope scope = thread.scopes.back();
  thread.scopes.pop_back();
  thread.back_in_own_code = now.time;
  const double elapsed = microseconds(now.time - scope.start);
  Course& course = ledger_.course();
  if (scope.operation != no_entry) {
    course.add(scope.position, {Counted::operation, scope.operation}, {.time_us = elapsed});
    const OperationKind kind = ledger_.operation(scope.operation).kind;
    if (kind == OperationKind::deep_copy)
      clock_.add({scope.start, now.time, {scope.position}}, course);
    // A thread that only communicates may wait in MPI all the time, and holds up no kernel.
    if (kind == OperationKind::mpi && thread.has_launched)
      ledger_.past().mpi_calls.add_stay(scope.start, now.time, scope.operation, polling_gap);
    ledger_.add_event(
        {scope.start, now.time, scope.operation, now.thread, Event::Of::operation, false});
  }
  if (scope.host_kernel != no_entry) {
    const auto [position, series, number] = scope.place;
    course.add(position, {Counted::kernel, scope.host_kernel}, {1, elapsed});
    if (series != no_entry) {
      course.add(position, {Counted::series, series}, {.time_us = elapsed});
      course.series[series].add_time({number, scope.start});
    }
    clock_.add(
        {scope.start, now.time, scope.place, series == no_entry ? no_entry : scope.host_kernel},
        course);
    ledger_.add_event(
        {scope.start, now.time, scope.host_kernel, now.thread, Event::Of::kernel, false});
  }
}

void HostRecorder::note_allocation(Moment now, std::string_view label, double bytes, bool on_gpu) {
  // Kokkos announces its team scratch at every launch, even where that is empty.
  if (bytes == 0) return;
  Thread& thread = enter(now);
  if (enclosing_operation(thread) != no_entry) return;
  const EntryId view = operation_here(thread, OperationKind::allocation, label, Weight::heavy);
  ledger_.count_operation(view, bytes);
  if (on_gpu) thread.view_without_header = view;
}

Submission HostRecorder::submit_transfer(Moment now) {
  Thread& thread = enter(now);
  Submission submission{.site = {.region = thread.region},
                        .part_of = enclosing_operation(thread),
                        .place = {ledger_.position()},
                        .wait = thread.wait};
  thread.wait.own_work = 0;
  for (const Scope& scope : thread.scopes) {
    if (scope.is_kernel && scope.host_kernel == no_entry) submission.site = scope.site;
    submission.is_cuda_copy |= scope.is_cuda_copy;
  }
  return submission;
}

Submission HostRecorder::submit_kernel(Moment now, std::string_view symbol, int device) {
  Submission submission = submit_transfer(now);
  submission.kernel = ledger_.kernel_entry(submission.site, symbol, device);
  if (ledger_.kernel(submission.kernel).author != Author::kokkos) {
    submission.place = ledger_.add_launch(submission.kernel, now.time);
    note_user_kernel(threads_[now.thread], submission.kernel);
  }
  return submission;
}

Submission HostRecorder::submit_graph(Moment now, const void* graph) {
  Submission submission = submit_transfer(now);
  submission.place = ledger_.add_graph_launch(graph, submission.site.region, now.time);
  note_user_kernel(threads_[now.thread], no_entry);
  return submission;
}

}  // namespace study
