#include "bench/measure/reference.hpp"

#include <algorithm>

#include "bench/base/heartbeat.hpp"
#include "bench/measure/device/matches.hpp"

namespace study {

Reference solve_reference(const PlannedCase& planned, Device& host) {
  Reference reference;
  std::vector<Allocation> working;
  std::vector<void*> addresses;
  for (const auto& buffer : planned.buffers) {
    Allocation input;
    if (buffer.fill) {
      input = host.allocate(buffer.bytes(), Memory::device);
      const InProblemCode watch;
      buffer.fill(input.get());
    }
    Allocation data = input;
    if (buffer.access == Access::read_write) {
      data = host.allocate(buffer.bytes(), Memory::device);
      if (input) {
        host.copy(data.get(), input.get(), buffer.bytes());
      } else if (buffer.tolerance) {
        host.fill(data.get(), poison_byte, buffer.bytes());
      }
    }
    reference.inputs.push_back(input);
    reference.expected.push_back(buffer.tolerance ? data : nullptr);
    addresses.push_back(data.get());
    working.push_back(data);
  }
  const bool is_needed =
      std::any_of(planned.buffers.begin(), planned.buffers.end(),
                  [](const auto& buffer) { return buffer.tolerance.has_value(); });
  if (is_needed) {
    const BoundProblem problem = bind_problem(planned, addresses);
    const InProblemCode watch;
    problem.solve_reference();
  }
  return reference;
}

}  // namespace study
