#include "bench/measure/trial.hpp"

#include "bench/base/child.hpp"
#include "bench/base/heartbeat.hpp"
#include "bench/base/interrupt.hpp"
#include "bench/base/stopwatch.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr double sample_budget_us = 5e3;
constexpr int most_iterations = 50;
constexpr double row_budget_us = 20e6;
constexpr int fewest_rounds = 3;
constexpr auto escaped_timer =
    "it put work on a stream that the timer does not see; use the default stream, launch.stream "
    "or Kokkos's default instance";

}  // namespace

NamedRange::NamedRange(Device& device, const Row& row)
    : device_(device), in_kokkos_(row.impl == Impl::kokkos) {
  // Nsight Compute's filters give commas and slashes a meaning.
  const std::string name =
      replaced(replaced(printable(fmt::format("{} {}", case_text(row.of), row_text(row))), ",", ""),
               "/", "-");
  device_.push_range(name);
  if (in_kokkos_) push_kokkos_region(name);
}

NamedRange::~NamedRange() {
  if (in_kokkos_) pop_kokkos_region();
  device_.pop_range();
}

void require_alive(const Device& device, const std::string& cause) {
  if (device.alive()) return;
  abandon_child(cause);
  throw DeviceLost{cause};
}

Trial::~Trial() {
  // Kokkos aborts if it frees a View on a device that is lost, so such Views are leaked.
  if (!buffers_.device().alive()) std::ignore = prepared_.release();
}

Launch Trial::make_launch() {
  Device& device = buffers_.device();
  const auto allocate = [this, &device](std::size_t bytes) -> void* {
    void* data = prepared_->workspaces.emplace_back(device.allocate(bytes, Memory::device)).get();
    device.fill(data, 0, bytes);
    return data;
  };
  // Even and odd steps are prepared apart, and must share the copy of a result that both write.
  const auto host_copy_of = [this, &device](void* result, std::size_t bytes) -> void* {
    Allocation& copy = prepared_->host_results[{result, bytes}];
    if (copy) return copy.get();
    copy = allocate_on_host(bytes);
    std::memset(copy.get(), poison_byte, bytes);
    // Reading managed memory would change the page state that is being measured.
    if (!is_managed(buffers_.memory())) device.copy(copy.get(), result, bytes);
    return copy.get();
  };
  const auto add_to = [this](std::vector<Work>& steps) {
    return [this, &steps](Work step) {
      if (prepared_->work)
        throw std::logic_error("it called launch.before or after inside its work");
      if (buffers_.memory() != Memory::device)
        throw Unsupported("it works on arrays of its own, which --memory does not place");
      steps.push_back(std::move(step));
    };
  };
  return {configuration_.launch_block,
          device.stream(),
          device.info().multiprocessors,
          allocate,
          host_copy_of,
          add_to(prepared_->before),
          add_to(prepared_->after)};
}

void Trial::prepare() {
  const bool is_control = row_.impl == Impl::control;
  Preparation preparation;
  if (is_control) preparation.shape_of = std::bind_front(&Device::shape_of, &device());
  current_preparation = &preparation;
  const auto finish = [](Preparation* /*finished*/) { current_preparation = nullptr; };
  const std::unique_ptr<Preparation, decltype(finish)> finisher(&preparation, finish);
  prepare_steps();
  if (is_control && preparation.plain_kernels == 0)
    throw Unsupported("a control needs a parallel_for that goes through study::with_control");
  if (!is_control && configuration_.variant->policy.empty() && !preparation.policy_lines.empty())
    row_.policy = join(preparation.policy_lines, "; ");
}

void Trial::prepare_steps() {
  prepared_ = std::make_unique<Prepared>();
  const Launch launch = make_launch();
  const RegisteredVariant& variant = *configuration_.variant;
  const auto& prepare_step = variant.prepare.at(static_cast<std::size_t>(row_.of.type));
  const auto& [even_problem, odd_problem] = buffers_.problem().steps;

  std::vector<Work> in_turn{prepare_step(even_problem.get(), launch)};
  if (row_.of.steps == 1 || variant.all_steps) {
    prepared_->work = in_turn[0];
    return;
  }
  // A variant that hands back its result holds the state between steps, so there is only one of it.
  if (odd_problem != even_problem && prepared_->after.empty())
    in_turn.push_back(prepare_step(odd_problem.get(), launch));
  prepared_->work = [in_turn, steps = row_.of.steps] {
    for (int step = 0; step < steps; ++step) {
      (step % 2 == 0 ? in_turn.front() : in_turn.back())();
      throw_if_interrupted();
    }
  };
}

Observed Trial::observe(const Work& work) {
  return watched([&] { return buffers_.device().observe(work); });
}

void Trial::verify(bool for_profiler) {
  attempt([&] {
    Device& device = buffers_.device();
    buffers_.reset();  // first, since a variant may analyse its inputs while it prepares
    const Observed preparing = observe([this] { prepare(); });
    for (const Work& step : prepared_->before) observe(step);
    const Observed running = [&] {
      const NamedRange range = named_range();
      device.set_profiling(for_profiler);
      return observe(prepared_->work);
    }();
    device.set_profiling(false);
    if (running.escapes_timer) throw std::runtime_error(escaped_timer);
    timer_stream_ = running.timer_stream;
    // A graph's kernels are seen when it is built, not when it is replayed.
    row_.launched = running.launches.empty() ? preparing.launches : running.launches;
    for (const Work& step : prepared_->after) observe(step);
    for (const auto& [result, copy] : prepared_->host_results)
      device.copy(result.first, copy.get(), result.second);
    if (const auto fault = buffers_.find_fault(); !fault.empty()) throw std::runtime_error(fault);
    row_.status = Status::ok;
    row_.reason = "";
  });
}

bool Trial::revisit() {
  return attempt([this] {
    observe([this] { prepare(); });
    for (const Work& step : prepared_->before) observe(step);
    timer_stream_ = observe(prepared_->work).timer_stream;
  });
}

// A shared library's launches are not observed, but they show if they outlast the timer. The wall
// timer is used because it starts on an idle GPU. One long wait may be the system's doing.
void Trial::require_timer_sees_all() {
  for (int tries = 0; tries < 5; ++tries) {
    time_once(Timer::wall);
    if (buffers_.device().drain_us() < 30) return;
  }
  throw std::runtime_error(escaped_timer);
}

void Trial::calibrate() {
  attempt([this] {
    const bool managed = is_managed(buffers_.memory());
    const auto iterate = [&] {
      if (managed) begin_sample();
      time_once();
    };
    iteration_us_ = wall_time_us(iterate);
    if (row_.backend == Backend::cuda) require_timer_sees_all();
    row_.iterations = 1;
    if (managed) return;  // only the first launch on new pages shows their state
    // The first may have paid for something that happens once, such as the flush's buffer.
    if (iteration_us_ < 100 * sample_budget_us)
      iteration_us_ = std::min(iteration_us_, wall_time_us(iterate));
    row_.iterations =
        static_cast<int>(std::clamp<double>(sample_budget_us / iteration_us_, 1, most_iterations));
  });
}

int Trial::rounds_within(int rounds) const {
  const double affordable = std::max<double>(row_budget_us / iteration_us_, fewest_rounds);
  return static_cast<int>(std::min<double>(rounds, affordable));
}

void Trial::begin_sample() {
  if (is_managed(buffers_.memory())) {
    prepared_.reset();
    buffers_.renew_pages();
    prepare();
  } else if (iteration_us_ < 10 * sample_budget_us) {
    // An untimed run replaces what the last variant left in the caches. A long run needs none.
    time_once();
  }
}

double Trial::time_once(Timer timer) {
  for (const Work& step : prepared_->before) observe(step);
  return watched([&] {
    return buffers_.device().time_us(prepared_->work, timer, row_.of.cache, timer_stream_);
  });
}

std::vector<GpuEvent> Trial::trace_once() {
  if (is_managed(buffers_.memory())) begin_sample();
  time_once(Timer::events);
  return device().last_events();
}

void Trial::profile(bool sampled, const std::function<std::string(double)>& name_for) {
  for (const Work& step : prepared_->before) observe(step);
  device().profile(prepared_->work, sampled, name_for);
}

void Trial::time_later_launch() {
  if (is_managed(buffers_.memory())) row_.later_samples.push_back(time_once());
}

bool Trial::attempt(const std::function<void()>& action) {
  throw_if_interrupted();
  ++heartbeat().beats;
  heartbeat().variant = static_cast<std::int64_t>(position_);
  try {
    action();
    heartbeat().variant = -1;
    return true;
  } catch (const Unsupported& limit) {
    row_.status = Status::skipped;
    row_.reason = limit.what();
  } catch (const std::exception& error) {
    // A control is the harness's own experiment, so its fault is none of the variant's.
    row_.status = row_.impl == Impl::control ? Status::skipped : Status::failed;
    row_.reason = without_folders(trim(error.what()));
  }
  row_.samples.clear();
  row_.final_samples.clear();
  row_.later_samples.clear();
  row_.clocks_mhz.clear();
  row_.final_clocks_mhz.clear();
  require_alive(buffers_.device(), row_.reason);
  buffers_.device().set_profiling(false);
  prepared_.reset();
  heartbeat().running = false;
  heartbeat().variant = -1;
  return false;
}

}  // namespace study
