#include "bench/trace/collector/collector.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/random.h>
#include <sys/stat.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <thread>

#include "bench/base/descriptor.hpp"
#include "bench/base/launchers.hpp"
#include "bench/results/packing.hpp"
#include "bench/trace/collector/fatal_signals.hpp"
#include "bench/trace/collector/step_timer.hpp"

namespace study {
namespace {

using namespace std::chrono_literals;

struct Collector {
  Orders orders;
  Recorders recorders;
  std::string path;
  std::optional<StepTimer> timer{};
  std::mutex recording{};
  std::mutex saving{};
  bool has_warned = false;
  std::vector<std::string> unsaved_code{};
  std::size_t code_bytes = 0;

  std::string folder() const { return path.substr(0, path.rfind('/')); }
};

std::atomic<Collector*> running = nullptr;
// In a forked copy of the process, until that launches a kernel of its own. Most never do.
std::atomic<Collector*> inherited = nullptr;

// Whether study sees the folder, and so will take away what this process leaves there.
std::atomic<bool> is_watched = false;

template <class Clock>
Nanoseconds reading_of() {
  return std::chrono::nanoseconds(Clock::now().time_since_epoch()).count();
}

// Often at first, and then ever more rarely, so that many ranks do not burden a shared disk.
void keep_saving() {
  const auto started = std::chrono::steady_clock::now();
  for (std::chrono::nanoseconds pause = 0s;;) {
    const bool is_dying = wait_for_fatal_signal(pause);
    const auto before = std::chrono::steady_clock::now();
    save_part(is_dying ? Occasion::signal : Occasion::routine);
    if (is_dying) let_fatal_signal_proceed();
    const auto now = std::chrono::steady_clock::now();
    pause = std::max(std::clamp<std::chrono::nanoseconds>((now - started) / 10, 250ms, 30s),
                     20 * (now - before));
  }
}

void start_saving() {
  catch_fatal_signals();
  // The program's signals must go to the program's threads.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread(keep_saving).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

bool replace_file(const std::string& path, const std::string& name, const std::string& bytes) {
  // The program may have emptied its output folder.
  if (is_watched) mkdir(path.substr(0, path.rfind('/')).c_str(), 0700);
  {
    const Descriptor draft(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    if (!draft || !write_all(draft.get(), bytes)) return false;
  }
  return std::rename(path.c_str(), name.c_str()) == 0;
}

// Named by its content, so that the ranks of one program write it once.
void save_code(Collector& collector) {
  std::vector<std::string> cubins;
  if (const Recording recording; recording) cubins.swap(collector.unsaved_code);
  for (const std::string& cubin : cubins) {
    const std::string name =
        collector.folder() + "/" + std::to_string(std::hash<std::string>{}(cubin)) + code_extension;
    if (access(name.c_str(), F_OK) != 0) replace_file(collector.path, name, cubin);
  }
}

// A run that is only timed leaves nothing else to show how a process ended.
void leave_status(const Collector& collector, int status) {
  if (collector.orders.records || !collector.timer) return;
  Packer packer;
  packer.pack(status);
  replace_file(collector.path, collector.path + status_extension, packer.bytes);
}

// Ends the process where it stands. Its destructors and exit handlers do not expect to run inside a
// launch, so only what it has printed is flushed.
[[noreturn]] void stop_process(bool all_ranks_stop_here) {
  if (const Recording recording; recording) recording->ledger.part().was_stopped = true;
  end_process();
  static_cast<void>(std::fflush(nullptr));
  // A launcher takes a rank that ends without this for a crash.
  auto* const was_started = reinterpret_cast<int (*)(int*)>(dlsym(RTLD_DEFAULT, "MPI_Initialized"));
  auto* const finalize = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "MPI_Finalize"));
  int has_mpi = 0;
  if (was_started != nullptr && finalize != nullptr) was_started(&has_mpi);
  if (has_mpi != 0 && all_ranks_stop_here) {
    std::thread([] {
      std::this_thread::sleep_for(30s);  // for a rank that never comes
      _exit(0);
    }).detach();
    finalize();
  }
  _exit(0);
}

void set_timer(Collector& collector) {
  const Process& process = collector.recorders.ledger.process();
  const auto own = std::ranges::find_if(collector.orders.processes, [&](const ProcessMarks& each) {
    return each.program == process.program && each.rank == process.rank;
  });
  if (own == collector.orders.processes.end()) return;
  const auto report = [&collector](double step_us) {
    Packer packer;
    packer.pack(step_us);
    if (!collector.orders.records)
      replace_file(collector.path, collector.path + step_time_extension, packer.bytes);
  };
  collector.timer.emplace(*own, StepTimer::Actions{clock_now, report, [] { stop_process(true); }});
}

void end_with_status(int status, void* /*none*/) {
  if (const Recording recording; recording) recording->ledger.process().exit = status & 0xff;
  end_process();
  if (const Collector* collector = running) leave_status(*collector, status & 0xff);
}

void start(const std::string& folder, const Orders& orders, const Process& parent) {
  // Process numbers repeat from node to node.
  std::uint64_t name = getpid();
  static_cast<void>(getrandom(&name, sizeof name, 0) > 0);
  // It is never destroyed, since a program's own destructors may still call the hooks.
  auto* collector =
      new Collector{orders, {Ledger(orders.keeps_timeline)}, folder + "/" + std::to_string(name)};
  Process& process = collector->recorders.ledger.process();
  describe(process);
  process.kokkos_version = parent.kokkos_version;
  process.kokkos_space = parent.kokkos_space;
  process.kokkos_checks = parent.kokkos_checks;
  set_timer(*collector);
  constexpr int not_yet_ended = -1;
  leave_status(*collector, not_yet_ended);
  running = collector;
  if (orders.records) start_saving();
}

bool start_first() {
  const char* folder = std::getenv(parts_folder_variable);
  if (folder == nullptr) return false;
  const std::string bytes = orders_in(folder);
  start(folder, bytes.empty() ? Orders{} : Unpacker(bytes).next<Orders>(), {});
  pthread_atfork(nullptr, nullptr, [] {
    if (Collector* parent = running.exchange(nullptr)) inherited = parent;
  });
  on_exit(end_with_status, nullptr);
  return true;
}

Collector* the_collector() {
  static const bool is_traced = start_first();
  return is_traced ? running.load() : nullptr;
}

ProcessPart part_so_far() {
  const Recording recording;
  ProcessPart part = recording->ledger.part();
  Process& process = part.process;
  recording->gpu.settle(part.course);
  recording->regions.settle(process.work.regions, clock_now());
  process.complete = recording->has_ended;
  process.ended_s = microseconds(clock_now()) / 1e6;
  return part;
}

}  // namespace

// The calendar's time at the start, and a clock that is never set from there on.
Nanoseconds clock_now() {
  static const Nanoseconds offset =
      reading_of<std::chrono::system_clock>() - reading_of<std::chrono::steady_clock>();
  return offset + reading_of<std::chrono::steady_clock>();
}

std::string orders_in(const std::string& folder) {
  const std::string path = folder + "/" + orders_file;
  const auto are_missing = [&] { return access(path.c_str(), F_OK) != 0; };
  if (are_missing()) {
    const std::string request = folder + "/" + request_file;
    const bool is_new = mkdir(folder.c_str(), 0700) == 0;
    mkdir(request.c_str(), 0700);
    for (int tries = 0; tries < 40 && are_missing(); ++tries) std::this_thread::sleep_for(50ms);
    rmdir(request.c_str());
    if (is_new && are_missing()) rmdir(folder.c_str());
  }
  is_watched = !are_missing();
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void describe(Process& process) {
  process.program = program_invocation_short_name;
  process.pid = getpid();
  process.started_s = microseconds(clock_now()) / 1e6;
  for (const Launcher& launcher : launchers) {
    const char* index = std::getenv(launcher.index);
    const char* count = std::getenv(launcher.count);
    if (index == nullptr || (count == nullptr && !launcher.may_lack_a_count)) continue;
    process.rank =
        static_cast<int>(std::clamp<long>(std::strtol(index, nullptr, 10), 0, most_ranks));
    process.ranks =
        count == nullptr
            ? uncounted_ranks
            : static_cast<int>(std::clamp<long>(std::strtol(count, nullptr, 10), 0, most_ranks));
    return;
  }
}

Moment this_moment() {
  thread_local const auto thread = static_cast<std::uint32_t>(gettid());
  return {thread, clock_now()};
}

Recording::Recording() {
  Collector* collector = the_collector();
  if (collector == nullptr || !collector->orders.records) return;
  lock_ = std::unique_lock(collector->recording);
  recorders_ = &collector->recorders;
}

void start_again_if_forked() {
  Collector* parent = inherited == nullptr ? nullptr : inherited.exchange(nullptr);
  if (parent == nullptr) return;
  start(parent->folder(), parent->orders, parent->recorders.ledger.process());
  // It may well end by _exit() before the first save, and would go unseen.
  save_part(Occasion::routine);
}

bool is_timed() { return the_collector() != nullptr && the_collector()->timer.has_value(); }

void at_launch(std::string_view marker, bool is_after, void (*wait)()) {
  start_again_if_forked();
  Collector* collector = the_collector();
  if (collector == nullptr) return;
  if (collector->timer) collector->timer->at_launch(marker.substr(0, longest_text), is_after, wait);
  if (!collector->orders.ends_once_settled || is_after) return;
  if (const Recording recording; !recording || !recording->ledger.has_settled()) return;
  wait();
  stop_process(false);
}

void keep_code(std::string_view cubin) {
  // Libraries can load far more than a program's own kernels fill.
  constexpr std::size_t largest = std::size_t{64} << 20;
  constexpr std::size_t most_in_all = std::size_t{512} << 20;
  const Recording recording;
  if (!recording) return;
  Collector& collector = *the_collector();
  if (!collector.orders.keeps_code || cubin.size() > largest || collector.code_bytes > most_in_all)
    return;
  collector.code_bytes += cubin.size();
  collector.unsaved_code.emplace_back(cubin);
}

void note_orderly_end() {
  if (const Recording recording; recording) recording->has_ended = true;
  if (const Collector* collector = the_collector()) leave_status(*collector, 0);
}

void end_process() {
  note_orderly_end();
  save_part(Occasion::exit);
}

void save_part(Occasion occasion) {
  Collector* collector = the_collector();
  if (collector == nullptr || !collector->orders.records) return;
  const std::lock_guard one_at_a_time(collector->saving);
  void (*fetch_records)(bool) = nullptr;
  if (const Recording recording; recording) {
    fetch_records = recording->fetch_records;
    // CUDA is taken down next, while the saving thread still runs.
    if (occasion == Occasion::exit) recording->fetch_records = nullptr;
  }
  if (fetch_records != nullptr) fetch_records(occasion != Occasion::routine);
  Packer packer;
  packer.pack(part_so_far());
  if (!replace_file(collector->path, collector->path + part_extension, packer.bytes) &&
      !std::exchange(collector->has_warned, true))
    std::perror("study: a traced process cannot save its part beside the trace file");
  save_code(*collector);
}

}  // namespace study
