#include "bench/analysis/rules/loop_operations.hpp"

#include "bench/analysis/rules/kokkos_calls.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// Where no loop was found, so many repeats tell one from code that does the same a few times.
constexpr Index repeats_of_a_loop = 8;
// Within the time loop, what comes back twice will keep coming back.
constexpr Index repeats_within_the_loop = 2;

// A Kokkos program allocates through Views, so CUDA's allocations with no View beside them are a
// library's scratch if one of its kernels comes before any of them. Gives that kernel, or nothing.
std::string library_that_allocates(const Operation& operation, const Operations& all,
                                   const Program& program) {
  const auto is_bare = [&](const Operation& one) {
    return one.kind == OperationKind::allocation && one.name.starts_with("cuda") &&
           std::ranges::none_of(all, [&](const Operation& other) {
             return other.after == one.after && other.kind == one.kind && other.bytes > 0 &&
                    !other.name.starts_with("cuda");
           });
  };
  if (!is_bare(operation)) return "";
  for (const Kernel& kernel : program.work.kernels) {
    const auto follows_it = [&](const Operation& each) {
      return each.after == kernel.name && is_bare(each);
    };
    if (kernel.author == Author::library && std::ranges::any_of(all, follows_it))
      return kernel.name;
  }
  return "";
}

}  // namespace

double bytes_each(const Operation& operation) {
  return operation.bytes / static_cast<double>(std::max<Index>(1, operation.count));
}

Operation sum_of(const Operations& operations) {
  Operation sum;
  for (const Operation& each : operations) add_to(sum, each);
  return sum;
}

std::vector<OperationGroup> in_the_loop(const Program& program, OperationKind kind) {
  const Index least = program.loop ? repeats_within_the_loop : repeats_of_a_loop;
  const auto repeated = all_where(program.work.operations,
                                  [&](const Operation& each) { return each.repeats >= least; });
  const bool is_kokkos = !program.main_process().kokkos_version.empty();
  std::map<std::string, OperationGroup> by_call;
  for (const Operation& each : repeated) {
    if (each.kind != kind) continue;
    Remedy remedy = is_kokkos ? remedy_within_kokkos(each, repeated) : Remedy{Mend::in_plain_cuda};
    if (const std::string kernel = library_that_allocates(each, repeated, program);
        is_kokkos && !kernel.empty())
      remedy = {.mend = Mend::call_library_less_often, .call = kernel};
    if (const std::string call = library_call_around(each); !call.empty())
      remedy = {.mend = Mend::call_less_often, .call = call};
    by_call.try_emplace(remedy.call, OperationGroup{{}, remedy})
        .first->second.operations.push_back(each);
  }
  return mapped(by_call, [](const auto& each) { return each.second; });
}

Finding finding_of(Symptom symptom, const OperationGroup& group, const Operations& shown,
                   const Program& program) {
  const bool on_gpu = program.used_gpu();
  const auto cost_us = [on_gpu](const Operation& each) {
    return on_gpu ? each.idle_us + each.gpu_us : each.host_us;
  };
  const Operation costliest = std::ranges::max(
      shown, {}, [&](const Operation& each) { return std::pair(cost_us(each), each.bytes); });
  const Operation sum = sum_of(shown);
  // A copy that runs beside the kernels costs nothing.
  const Activity& activity = program.work.activity;
  const double all_us = cost_us(sum_of(group.operations));
  const double lost_us = program.on_the_clock(
      on_gpu && program.loop ? std::min(all_us, activity.idle_us + activity.transfer_us) : all_us);
  return {.symptom = symptom,
          .figures = {{"count", sum.count}, {"bytes", sum.bytes}},
          .remedy = group.remedy,
          .costliest = costliest,
          .covers_us = lost_us,
          .saving_us = lost_us,
          .bases = {on_gpu ? SavingBasis::idle_gpu : SavingBasis::host_time}};
}

}  // namespace study
