#include "bench/trace/collector/host_recorder.hpp"

#include <string>

namespace study {
namespace {

constexpr std::size_t deepest_region = 64;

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
  if (thread.scopes.empty() && thread.waited_for != no_entry && now.time > thread.back_in_own_code)
    thread.own_work += now.time - thread.back_in_own_code;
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
  const EntryId entry =
      ledger_.operation_entry(kind, name, thread.regions.back(), thread.last_kernel);
  if (thread.waited_for == no_entry || weight >= thread.weight) {
    thread.waited_for = entry;
    thread.weight = weight;
  }
  return entry;
}

void HostRecorder::note_user_kernel(Thread& thread, EntryId kernel) {
  ledger_.count_user_launch();
  thread.last_kernel = kernel;
  thread.last_fence = no_entry;
}

void HostRecorder::push_region(Moment now, std::string_view name) {
  auto& regions = threads_[now.thread].regions;
  // A program that forgets to pop would have a longer name at every step.
  if (regions.size() > deepest_region) return regions.push_back(regions.back());
  std::string path(ledger_.text(regions.back()));
  regions.push_back(ledger_.text_entry(path.append(path.empty() ? "" : "/").append(name)));
}

void HostRecorder::pop_region(Moment now) {
  auto& regions = threads_[now.thread].regions;
  if (regions.size() > 1) regions.pop_back();
}

void HostRecorder::begin_kernel(Moment now, std::string_view label, Pattern pattern, bool on_gpu) {
  Thread& thread = enter(now);
  Scope scope{.start = now.time,
              .site = {ledger_.text_entry(label), thread.regions.back(), pattern},
              .is_kernel = true};
  if (const auto view = view_set_up_by(label); view && enclosing_operation(thread) == no_entry)
    scope.operation = operation_here(thread, OperationKind::allocation, *view, Weight::heavy);
  if (!on_gpu) {
    scope.host_kernel = ledger_.kernel_entry(scope.site, "");
    if (ledger_.kernel(scope.host_kernel).author != Author::kokkos)
      note_user_kernel(thread, scope.host_kernel);
  }
  thread.scopes.push_back(scope);
}

void HostRecorder::begin_deep_copy(Moment now, std::string_view to, std::string_view from,
                                   double bytes) {
  Thread& thread = enter(now);
  Scope scope{now.time};
  if (enclosing_operation(thread) == no_entry) {
    const std::string name = std::string(from).append(" -> ").append(to);
    scope.operation = operation_here(thread, OperationKind::deep_copy, name, Weight::heavy);
    ledger_.count_operation(scope.operation, bytes);
  }
  thread.scopes.push_back(scope);
}

void HostRecorder::begin_fence(Moment now, std::string_view name, int space) {
  Thread& thread = enter(now);
  Scope scope{now.time};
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
  Scope scope{now.time};
  const bool in_launch = !thread.scopes.empty() && thread.scopes.back().is_kernel;
  const bool is_copy = kind == OperationKind::deep_copy;
  if (is_copy && new_view != no_entry) {
    scope.operation = new_view;
  } else if (enclosing_operation(thread) == no_entry && !(in_launch && is_copy)) {
    const bool is_wait = kind == OperationKind::fence;
    const Weight weight = is_wait ? Weight::fence : is_copy ? Weight::cuda_copy : Weight::heavy;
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
  if (scope.operation != no_entry) {
    Operation& operation = ledger_.operation(scope.operation);
    operation.host_us += elapsed;
    if (operation.kind == OperationKind::deep_copy) clock_.add(scope.start, now.time, false);
    ledger_.add_event({scope.start, now.time, scope.operation, now.thread, false, false});
  }
  if (scope.host_kernel != no_entry) {
    Kernel& kernel = ledger_.kernel(scope.host_kernel);
    ++kernel.launches;
    kernel.total_us += elapsed;
    clock_.add(scope.start, now.time, kernel.author != Author::kokkos);
    ledger_.add_event({scope.start, now.time, scope.host_kernel, now.thread, true, false});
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

Submission HostRecorder::submit(Moment now, bool launches_kernels, std::string_view symbol,
                                int device) {
  Thread& thread = enter(now);
  Submission submission{.site = {.region = thread.regions.back()},
                        .part_of = enclosing_operation(thread),
                        .waited_for = thread.waited_for,
                        .own_work = std::exchange(thread.own_work, 0)};
  for (const Scope& scope : thread.scopes) {
    if (scope.is_kernel && scope.host_kernel == no_entry) submission.site = scope.site;
    submission.is_cuda_copy |= scope.is_cuda_copy;
  }
  if (!symbol.empty()) submission.kernel = ledger_.kernel_entry(submission.site, symbol, device);
  const bool is_kokkos_own =
      submission.kernel != no_entry && ledger_.kernel(submission.kernel).author == Author::kokkos;
  if (launches_kernels && !is_kokkos_own) {
    note_user_kernel(thread, submission.kernel);
    thread.waited_for = no_entry;
  }
  return submission;
}

}  // namespace study
