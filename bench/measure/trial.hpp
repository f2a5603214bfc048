#pragma once

#include <map>

#include "bench/measure/buffers.hpp"

namespace study {

// While it lives, profilers and Kokkos Tools see a range named after the row.
class NamedRange {
 public:
  NamedRange(Device& device, const Row& row);
  ~NamedRange();
  NamedRange(const NamedRange&) = delete;
  NamedRange& operator=(const NamedRange&) = delete;

 private:
  Device& device_;
  bool in_kokkos_;
};

// One configuration on its buffers. It reports into `row`, which is at `position` in its case.
class Trial {
 public:
  Trial(const Configuration& configuration, Buffers& buffers, Row& row, std::size_t position)
      : configuration_(configuration), buffers_(buffers), row_(row), position_(position) {}

  ~Trial();

  Row& row() const { return row_; }
  bool usable() const { return row_.status == Status::ok; }

  // Runs it once against the reference, and sets the row's status.
  void verify(bool for_profiler);
  // Prepares it and runs it once, for a row that was verified before. Returns whether that worked.
  bool revisit();
  // Warms it up, and fixes the iterations of a sample.
  void calibrate();
  // How many of the rounds fit its time budget: a very slow configuration gets fewer.
  int rounds_within(int rounds) const;

  Device& device() const { return buffers_.device(); }
  NamedRange named_range() const { return {buffers_.device(), row_}; }
  void begin_sample();
  double time_once() { return time_once(row_.of.timer); }
  // What one more run does on the GPU, which must be tracing.
  std::vector<GpuEvent> trace_once();
  // See Device::profile().
  void profile(bool sampled, const std::function<std::string(double)>& name_for);
  // On managed memory, times the launch after the first, when the pages have moved.
  void time_later_launch();

  // Runs the action; what it throws becomes the row's status. Returns whether all went well.
  bool attempt(const std::function<void()>& action);

 private:
  // What a variant made while it prepared. Its own Views live in these functions.
  struct Prepared {
    std::vector<Allocation> workspaces;
    std::map<std::pair<void*, std::size_t>, Allocation> host_results;  // by address and size
    std::vector<Work> before;
    std::vector<Work> after;
    Work work;
  };

  Launch make_launch();
  void prepare();
  void prepare_steps();
  Observed observe(const Work& work);
  double time_once(Timer timer);
  void require_timer_sees_all();

  const Configuration& configuration_;
  Buffers& buffers_;
  Row& row_;
  std::size_t position_;
  std::unique_ptr<Prepared> prepared_;
  CUstream_st* timer_stream_ = nullptr;
  double iteration_us_ = 0;  // by the host's clock, with all that is untimed around a run
};

// A fault after which nothing more can be launched in this process.
struct DeviceLost {
  std::string cause;
};

// After such a fault, ends a child process, and in any other throws DeviceLost.
void require_alive(const Device& device, const std::string& cause);

}  // namespace study
