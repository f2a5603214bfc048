// Keeps a run going when its variants crash or hang.

#include <algorithm>
#include <chrono>

#include "bench/base/child.hpp"
#include "bench/base/error.hpp"
#include "bench/base/heartbeat.hpp"
#include "bench/base/interrupt.hpp"
#include "bench/base/progress.hpp"
#include "bench/measure/job.hpp"
#include "bench/results/suite/messages.hpp"

namespace study {
namespace {

// From the end, where a run in progress has its unfinished rows, so that asking after each case
// costs nothing.
bool all_finished(std::span<const Row> rows) {
  return std::none_of(rows.rbegin(), rows.rend(), std::mem_fn(&Row::unfinished));
}

// The child waits for the parent at each message, which would add several percent to a long run
// of very quick cases. So those go in batches; one that a crash catches unsent is measured again.
void report_work(const Job& job, Results results, const Send& send) {
  using Clock = std::chrono::steady_clock;
  constexpr int cases_sent_singly = 100;
  constexpr std::chrono::milliseconds longest_batch{250};
  std::size_t first_unsent = SIZE_MAX;
  int cases = 0;
  Clock::time_point batch_ends{};
  work(job, results, [&](std::span<const Row> rows) {
    if (rows.empty()) return send(message_of_all(results));
    const std::size_t first = rows.data() - results.rows.data();
    const std::size_t end = first + rows.size();
    first_unsent = std::min(first_unsent, first);
    const bool goes_on = all_finished(rows) && !all_finished(std::span(results.rows).subspan(end));
    if (++cases > cases_sent_singly && goes_on && Clock::now() < batch_ends) return;
    send(message_of_rows(results, std::exchange(first_unsent, end), end));
    batch_ends = Clock::now() + longest_batch;
  });
}

// Fails the rows that the child was at. False if it was at none, so that a restart could not help.
bool blame(Results& results, const std::string& cause) {
  const Heartbeat& at = heartbeat();
  const bool in_variant = at.variant >= 0;
  const std::int64_t first = at.first_row + (in_variant ? at.variant.load() : 0);
  const std::int64_t count = in_variant ? 1 : at.case_rows.load();
  const Row* blamed = nullptr;
  for (std::int64_t i = first; i < first + count; ++i) {
    Row& row = results.rows.at(i);
    if (!row.unfinished) continue;
    row.unfinished = false;
    row.status = Status::failed;
    row.reason =
        in_variant ? cause : "outside any variant, as in the inputs or the reference, " + cause;
    blamed = &row;
  }
  if (blamed == nullptr) return false;
  notice("{}{} failed: {}", case_text(blamed->of), in_variant ? ", " + row_text(*blamed) : "",
         blamed->reason);
  return true;
}

}  // namespace

Results supervise(const Job& job, const std::function<void(Results&)>& on_progress) {
  Results results;
  bool started = false;
  const auto progress = [&] {
    results.complete = all_finished(results.rows);
    on_progress(results);
    started = true;
  };
  const auto in_child = [&](const Send& send) { report_work(job, results, send); };
  const auto on_message = [&](const std::string& message) {
    take_message(results, message);
    progress();
  };
  try {
    // A profiler or a debugger should see the kernels in the process that it started.
    if (job.settings.profile) work(job, results, [&](auto) { progress(); });
    while (!job.settings.profile && (!started || !results.complete)) {
      const auto cause = run_in_child(in_child, on_message, job.settings.timeout_seconds);
      if (!cause || interrupting_signal() != 0) break;
      if (!started && !job.settings.kokkos_flags.empty())
        throw BadInput("Kokkos refused its flags: {}", *cause);
      if (!blame(results, *cause))
        throw Error(ExitCode::failed, "the measuring process failed: {}", *cause);
      progress();
    }
  } catch (const std::exception& error) {
    if (!started) throw;
    notice(error.what());
  } catch (const Interrupted&) {
    results.complete = false;
  }
  return results;
}

}  // namespace study
