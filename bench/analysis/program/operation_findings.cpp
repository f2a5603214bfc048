// What a program's time loop loses to waits, copies and allocations.
#include <algorithm>

#include "bench/analysis/program/findings.hpp"
#include "bench/analysis/rules/launch_rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr Index repeats_of_a_loop = 8;
constexpr double largest_result_bytes = 1024;
// From this size the C library takes fresh pages from the system, which then fault one by one.
constexpr double smallest_costly_allocation = 128 << 10;

double bytes_each(const Operation& operation) {
  return operation.bytes / static_cast<double>(std::max<Index>(1, operation.count));
}

std::optional<Symptom> symptom_of(const Operation& operation, bool on_gpu) {
  if (operation.repeats < repeats_of_a_loop) return std::nullopt;
  const bool is_copy = operation.kind == OperationKind::deep_copy;
  if (operation.kind == OperationKind::allocation) return Symptom::allocation_in_loop;
  if (is_copy && bytes_each(operation) > largest_result_bytes) return Symptom::copy_in_loop;
  // On a CPU a kernel has ended when its launch returns, so a wait costs nothing.
  if (!on_gpu || operation.kind == OperationKind::transfer) return std::nullopt;
  return operation.kind == OperationKind::fence ? Symptom::fences : Symptom::host_results;
}

std::string place_of(const Operation& operation) {
  const std::string what =
      operation.name.empty() ? "the result" : fmt::format("'{}'", shortened(operation.name, 80));
  const std::string after = shortened(operation.after, 80);
  return fmt::format(
      "{}{}{}", what,
      after.empty() ? "" : fmt::format(" {} '{}'", operation.name.empty() ? "of" : "after", after),
      operation.region.empty() ? "" : " in " + shortened(operation.region, 80));
}

struct Wording {
  const char* subject;
  std::string remedy;
};

Wording wording_of(Symptom symptom, const Operation& largest, const Process& process) {
  const bool is_kokkos = !process.kokkos_version.empty();
  switch (symptom) {
    case Symptom::allocation_in_loop:
      return {"allocations", is_kokkos ? "make the View once, before the loop, and reuse it"
                                       : "allocate once, before the loop, and reuse the memory"};
    case Symptom::copy_in_loop:
      return {"copies and fills",
              "keep the data where the kernels run and copy it only for output; swap two arrays "
              "in place of copying one to the other"};
    case Symptom::host_results:
      return {"results that the host waits for",
              fmt::format(
                  "{}, let the next kernel read it there, and fetch it only every so many steps",
                  is_kokkos ? "reduce into a View on the device" : "leave the result on the GPU")};
    default:
      if (largest.name == wait_in_launch && is_kokkos_before(process.kokkos_version, 5, 0))
        return {"fences",
                "upgrade Kokkos, or capture under 512 bytes: this version waits for the GPU "
                "before it launches a larger functor"};
      return {"fences",
              "remove the fence unless the host or MPI reads the data next; kernels on one "
              "stream run in order without it"};
  }
}

Operation sum_of(const std::vector<Operation>& operations) {
  Operation sum;
  for (const Operation& each : operations) {
    sum.count += each.count;
    sum.bytes += each.bytes;
    sum.host_us += each.host_us;
    sum.gpu_us += each.gpu_us;
    sum.idle_us += each.idle_us;
  }
  return sum;
}

// A View is recorded under its label, and again as CUDA's calls and Kokkos's waits for it.
std::vector<Operation> each_allocation_once(const std::vector<Operation>& operations) {
  const auto views = all_where(operations, [](const Operation& each) {
    return each.bytes > 0 && !each.name.starts_with("cuda");
  });
  const auto calls = all_where(
      operations, [](const Operation& each) { return each.name.starts_with("cudaMalloc"); });
  if (views.empty() && calls.empty()) return operations;
  return 2 * sum_of(views).count >= sum_of(calls).count ? views : calls;
}

Finding finding_of(Symptom symptom, const std::vector<Operation>& operations,
                   const Program& program) {
  const bool on_gpu = program.used_gpu();
  const auto cost_us = [on_gpu](const Operation& each) {
    return on_gpu ? each.idle_us + each.gpu_us : each.host_us;
  };
  const auto distinct =
      symptom == Symptom::allocation_in_loop ? each_allocation_once(operations) : operations;
  const Operation sum = sum_of(distinct);
  const Operation largest = std::ranges::max(
      distinct, {}, [&](const Operation& each) { return std::pair(cost_us(each), each.bytes); });
  const auto [subject, remedy] = wording_of(symptom, largest, program.main_process());
  const double lost_us = program.on_the_clock(cost_us(sum_of(operations)));
  Finding finding{
      .id = name_of(symptom),
      .kernel = largest.after,
      .remedy = remedy,
      .saving_us = lost_us,
      .basis = on_gpu ? "all of that time; tracing lengthens a pause, so the saving may be smaller"
                      : "all of that time",
      .covers_us = lost_us};
  std::string cost = fmt::format(" {} {}", on_gpu ? "keep the GPU from its kernels for" : "take",
                                 time_text(lost_us));
  if (!on_gpu && symptom == Symptom::allocation_in_loop && largest.host_us <= 0 &&
      bytes_each(largest) >= smallest_costly_allocation) {
    cost = " are not initialised";
    finding.saving_us.reset();
    finding.basis = "their cost is hidden in the kernels that first touch the new pages";
    finding.covers_us = program.working_us();
  }
  const bool size_matters =
      symptom == Symptom::allocation_in_loop || symptom == Symptom::copy_in_loop;
  if (size_matters) finding.kernel.clear();
  finding.evidence =
      fmt::format("{} {} in the time loop{}{}; the costliest is {}", sum.count, subject,
                  aside(size_matters ? bytes_text(sum.bytes) : ""), cost, place_of(largest));
  return finding;
}

}  // namespace

TraceFindings operation_findings(const Program& program) {
  std::map<Symptom, std::vector<Operation>> found;
  for (const Operation& operation : program.work.operations) {
    if (const auto symptom = symptom_of(operation, program.used_gpu()))
      found[*symptom].push_back(operation);
  }
  return mapped(found,
                [&](const auto& each) { return finding_of(each.first, each.second, program); });
}

}  // namespace study
