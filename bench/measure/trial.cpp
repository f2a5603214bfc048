#include "bench/measure/trial.hpp"

#include <algorithm>
#include <cstring>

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

}  // namespace

NamedRange::NamedRange(Device& device, const Row& row)
    : device_(device), in_kokkos_(row.impl == Impl::kokkos) {
  // Nsight Compute's filters give commas and slashes a meaning.
  const std::string name =
      replaced(replaced(printable(case_text(row.of) + " " + row_text(row)), ",", ""), "/", "-");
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

void Trial::prepare() {
  work_ = {};
  workspaces_.clear();
  Device& device = buffers_.device();
  const auto allocate = [&](std::size_t bytes) -> void* {
    void* data = workspaces_.emplace_back(device.allocate(bytes, Memory::device)).get();
    device.fill(data, 0, bytes);
    return data;
  };
  host_results_.clear();
  // Even and odd steps are prepared apart, and must share the copy of a result that both write.
  const auto stand_in = [&](void* result, std::size_t bytes) -> void* {
    void*& on_host = host_results_[{result, bytes}];
    if (on_host != nullptr) return on_host;
    on_host = workspaces_.emplace_back(allocate_on_host(bytes)).get();
    std::memset(on_host, poison_byte, bytes);
    return on_host;
  };
  const int steps = row_.of.steps;
  const Launch launch{configuration_.launch_block, device.stream(), device.info().multiprocessors,
                      allocate, stand_in};
  const RegisteredVariant& variant = *configuration_.variant;
  const auto& prepare_step = variant.prepare.at(static_cast<std::size_t>(row_.of.type));
  const auto& [even_problem, odd_problem] = buffers_.problem().steps;

  const Work even = prepare_step(even_problem.get(), launch);
  if (steps == 1 || variant.all_steps) {
    work_ = even;
    return;
  }
  const Work odd = odd_problem == even_problem ? even : prepare_step(odd_problem.get(), launch);
  work_ = [=] {
    for (int step = 0; step < steps; ++step) {
      (step % 2 == 0 ? even : odd)();
      throw_if_interrupted();
    }
  };
}

void Trial::verify(bool for_profiler) {
  attempt([&] {
    Device& device = buffers_.device();
    // First, since a variant may analyse its inputs while it prepares.
    buffers_.reset();
    const auto recorded = watched([&] { return device.observe([this] { prepare(); }); });
    row_.launched = watched([&] {
      const NamedRange range = named_range();
      device.set_profiling(for_profiler);
      return device.observe(work_);
    });
    device.set_profiling(false);
    if (std::any_of(row_.launched.begin(), row_.launched.end(),
                    std::mem_fn(&KernelLaunch::on_other_stream))) {
      throw std::runtime_error(
          "it launched on a stream that the timer does not see; use launch.stream in CUDA, and "
          "space() in a Kokkos policy");
    }
    // A graph's kernels are seen when it is built, not when it is replayed.
    if (row_.launched.empty()) row_.launched = recorded;
    for (const auto& [result, on_host] : host_results_)
      device.copy(result.first, on_host, result.second);
    if (const auto fault = buffers_.find_fault(); !fault.empty()) throw std::runtime_error(fault);
    row_.status = Status::ok;
    row_.reason = "";
  });
}

void Trial::calibrate() {
  attempt([this] {
    if (buffers_.managed()) {
      // Only the first launch on new pages shows their state.
      row_.iterations = 1;
      iteration_us_ = wall_time_us([this] {
        begin_sample();
        time_once();
      });
      return;
    }
    const auto iterate = [this] { return wall_time_us([this] { time_once(); }); };
    iteration_us_ = iterate();
    // The first may have paid for something that happens once, such as the flush's buffer.
    if (iteration_us_ < 100 * sample_budget_us) iteration_us_ = std::min(iteration_us_, iterate());
    row_.iterations =
        static_cast<int>(std::clamp<double>(sample_budget_us / iteration_us_, 1, most_iterations));
  });
}

int Trial::rounds_within(int rounds) const {
  const double affordable = std::max<double>(row_budget_us / iteration_us_, fewest_rounds);
  return static_cast<int>(std::min<double>(rounds, affordable));
}

void Trial::begin_sample() {
  if (buffers_.managed()) {
    work_ = {};
    buffers_.renew_pages();
    prepare();
  } else if (iteration_us_ < 10 * sample_budget_us) {
    // The last sample was another kernel's. Its traces would not show in a long run.
    time_once();
  }
}

double Trial::time_once() {
  return watched([this] { return buffers_.device().time_us(work_, row_.of.timer, row_.of.cache); });
}

void Trial::time_later_launch() {
  if (buffers_.managed()) row_.later_samples.push_back(time_once());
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
    row_.status = Status::failed;
    row_.reason = without_folders(trim(error.what()));
  }
  row_.samples.clear();
  row_.final_samples.clear();
  row_.later_samples.clear();
  require_alive(buffers_.device(), row_.reason);
  buffers_.device().set_profiling(false);
  work_ = {};
  workspaces_.clear();
  heartbeat().running = false;
  heartbeat().variant = -1;
  return false;
}

}  // namespace study
