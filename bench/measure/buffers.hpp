#pragma once

#include <string>
#include <vector>

#include "bench/measure/device/device.hpp"
#include "bench/plan/plan.hpp"

namespace study {

// What the host knows of one of a problem's buffers.
struct BufferReference {
  Allocation input;     // null for an output
  Allocation expected;  // null unless the buffer is compared with the reference
  Allocation poison;    // what an output starts as, where that is not poison_byte throughout
};

using Reference = std::vector<BufferReference>;

// With the inputs alone, for runs that nothing checks.
Reference make_inputs(const PlannedCase& planned);
Reference solve_reference(const PlannedCase& planned, Device& host);

// A problem's buffers on one device, shared by every variant that runs there.
class Buffers {
 public:
  Buffers(const PlannedCase& planned, const Reference& reference, Device& device,
          const Settings& settings);

  Device& device() const { return device_; }
  const BoundProblem& problem() const { return problem_; }
  Memory memory() const { return memory_; }

  // Restores the inputs and guard bands, and poisons the outputs.
  void reset();
  // What is wrong after a variant has run once since reset(); empty when nothing is.
  std::string find_fault();

  // Replaces managed buffers by new ones in the case's page state. Variants must prepare again.
  void renew_pages();

  // Between the device and ordinary, pageable host memory.
  void copy_inputs_in();
  void copy_results_out();

 private:
  struct Buffer {
    const BufferSpec* spec;
    Allocation host_input;
    Allocation memory{};
    std::byte* data = nullptr;  // between the guard bands
    Allocation initial{};       // on the device: a read-write input, or an output's own poison
    Allocation expected{};
    Allocation host_result{};
    std::uint64_t checksum = 0;  // of a read-only input
  };

  void allocate();
  bool guard_is_intact(const std::byte* guard);
  std::string value_fault(const Buffer& buffer);

  const PlannedCase& planned_;
  Device& device_;
  std::vector<std::uint32_t> guard_;  // what lies before and after each buffer
  std::size_t guard_bytes_;
  Memory memory_;
  std::vector<Buffer> buffers_;
  BoundProblem problem_;
  bool inputs_intact_ = false;
};

}  // namespace study
