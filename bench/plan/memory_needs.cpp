#include "bench/plan/memory_needs.hpp"

#include "bench/base/error.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/instances.hpp"

namespace study {

MemoryAmounts memory_needed(const PlannedCase& planned) {
  const double all = footprint_bytes(planned.buffers);
  double rewritten_inputs = 0;
  double results = 0;
  for (const auto& buffer : planned.buffers) {
    const double bytes = buffer.size_in_bytes();
    if (buffer.fill && buffer.access == Access::read_write) rewritten_inputs += bytes;
    if (buffer.is_result()) results += bytes;
  }
  MemoryAmounts needs;
  // Solving the reference takes every buffer, and a copy of each input that it overwrites.
  const double reference = all + rewritten_inputs;
  if (planned.runs_on(Backend::host)) needs.host = reference + all;
  if (planned.runs_on(Backend::cuda)) {
    needs.host = std::max(needs.host, reference) + (planned.transfers ? results : 0);
    needs.gpu = results + rewritten_inputs;
    if (planned.of.memory != Memory::pinned) needs.gpu += all;
    if (planned.of.memory != Memory::device) needs.host += all;
  }
  return needs;
}

void require_memory(const Plan& plan, MemoryAmounts available) {
  // The rest is for the cache flush, the variants' workspaces and the libraries.
  constexpr double usable = 0.95;
  for (const auto& planned : plan) {
    const auto require = [&](double needed, double free, double share, const char* kind) {
      if (needed <= share * free) return;
      throw BadInput(
          "{} needs {} of {} memory, but {} is free, of which {} may be used; choose a smaller "
          "--size",
          case_text(planned.of), bytes_text(needed), kind, bytes_text(free), percent_text(share));
    };
    const MemoryAmounts needs = memory_needed(planned);
    // Oversubscribed managed memory can stall the whole GPU.
    if (is_managed(planned.of.memory) && planned.runs_on(Backend::cuda)) {
      require(planned.configurations.front().row.footprint_bytes, available.gpu, 0.5,
              "managed GPU");
    }
    require(needs.gpu, available.gpu, usable, "GPU");
    require(needs.host, available.host, usable, "host");
  }
}

}  // namespace study
