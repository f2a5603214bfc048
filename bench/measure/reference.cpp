#include "bench/base/heartbeat.hpp"
#include "bench/measure/buffers.hpp"

namespace study {
namespace {

// Runs the reference on outputs that start as `blank`. Returns the results that it computed.
std::vector<Allocation> solve(const PlannedCase& planned, const Reference& reference,
                              unsigned char blank, Device& host) {
  std::vector<Allocation> working;
  std::vector<void*> addresses;
  bool is_needed = false;
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const BufferSpec& spec = planned.buffers[i];
    Allocation& data = working.emplace_back(reference[i].input);
    if (spec.access == Access::read_write) {
      data = allocate_on_host(spec.bytes());
      if (spec.fill) host.copy(data.get(), reference[i].input.get(), spec.bytes());
      if (!spec.fill && spec.tolerance) host.fill(data.get(), blank, spec.bytes());
    }
    addresses.push_back(data.get());
    is_needed = is_needed || spec.tolerance;
  }
  const BoundProblem problem = bind_problem(planned, addresses);
  const InProblemCode watch;
  if (is_needed) problem.solve_reference();
  return working;
}

// Poison is a valid integer: -1, or 255 in a byte. Where it is the right answer, the output starts
// as 0 instead. A second solve, from zeros, tells those places from ones that stay unwritten.
void choose_poison(const PlannedCase& planned, Reference& reference, Device& host) {
  std::vector<Allocation> from_zeros;
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const BufferSpec& spec = planned.buffers[i];
    auto& [input, expected, poison] = reference[i];
    for (const Field& field : spec.element.fields) {
      if (input || !expected || field.kind == Number::floating) continue;
      for (std::size_t at = field.offset; at < spec.bytes(); at += spec.element.size) {
        if (!is_poison(expected.get() + at, field.size)) continue;
        if (!poison) {
          if (from_zeros.empty()) from_zeros = solve(planned, reference, 0, host);
          poison = allocate_on_host(spec.bytes());
          host.fill(poison.get(), poison_byte, spec.bytes());
        }
        if (is_poison(from_zeros[i].get() + at, field.size))
          std::memset(poison.get() + at, 0, field.size);
      }
    }
  }
}

}  // namespace

Reference make_inputs(const PlannedCase& planned) {
  Reference reference;
  for (const auto& spec : planned.buffers) {
    reference.push_back({spec.fill ? allocate_on_host(spec.bytes()) : nullptr, {}, {}});
    const InProblemCode watch;
    if (spec.fill) spec.fill(reference.back().input.get());
  }
  return reference;
}

Reference solve_reference(const PlannedCase& planned, Device& host) {
  Reference reference = make_inputs(planned);
  const auto solved = solve(planned, reference, poison_byte, host);
  for (std::size_t i = 0; i < reference.size(); ++i) {
    if (planned.buffers[i].tolerance) reference[i].expected = solved[i];
  }
  choose_poison(planned, reference, host);
  return reference;
}

}  // namespace study
