#include "bench/render/kernel_fault_words.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "bench/analysis/causes/causes.hpp"
#include "bench/base/text.hpp"
#include "bench/render/short_names.hpp"

namespace study {
namespace {

using fmt::format;

bool is_cuda(const Finding& finding) { return finding.remedy.policy == PolicyKind::none; }

std::string array_text(const Finding& finding) {
  return finding.array.empty() ? "an array" : format("'{}'", short_name(finding.array, 60));
}

std::string coalescing_remedy(const Remedy& remedy) {
  if (remedy.mend == Mend::split_the_struct)
    return remedy.policy == PolicyKind::none ? "give each field of the struct an array of its own"
                                             : "give each field of the struct a View of its own, "
                                               "or use a View<T*[N]> in the default layout";
  switch (remedy.policy) {
    case PolicyKind::range:
      return "let the loop's index be the View's contiguous one: leave the layout to Kokkos, which "
             "is LayoutLeft on a GPU, and index the View as a(i, k)";
    case PolicyKind::mdrange:
      return (remedy.mend == Mend::iterate_left
                  ? "for Views in LayoutLeft, use Iterate::Left"
                  : format("make the Views LayoutLeft, or for LayoutRight use Iterate::Right with "
                           "a tile such as {{{}}}",
                           fmt::join(remedy.tiles.at(0), ", "))) +
             "; if the Views run both ways, as in a transpose, stage a tile in a team's level 0 "
             "scratch";
    case PolicyKind::team:
      return "run the innermost ThreadVectorRange or TeamThreadRange along the View's contiguous "
             "index, which is the first in LayoutLeft and the last in LayoutRight";
    default:
      return "let threadIdx.x run along the array's contiguous index; if the arrays run both ways, "
             "as in a transpose, stage a tile in shared memory";
  }
}

std::string speed_text(const Speed& speed) {
  if (!speed.gbps) return "its bandwidth cannot be estimated";
  return format("it moves {}{} GB/s, {} of the ceiling", speed.is_measured ? "" : "an estimated ",
                rounded(*speed.gbps), percent_text(speed.ceiling_share.value_or(0)));
}

}  // namespace

Words words_on_strides(const Finding& finding) {
  const auto& figures = finding.figures;
  std::string evidence =
      figures.contains("use")
          ? format("by its machine code, its warps use {} of the bytes that they fetch",
                   percent_text(figures.at("use")))
          : format("its warps use {} of the bytes that they fetch",
                   percent_text(figures.at("counted_use")));
  if (figures.contains("stride_bytes"))
    evidence += format(", as neighbouring threads are {} apart in {}",
                       bytes_text(figures.at("stride_bytes")), array_text(finding));
  return {evidence, coalescing_remedy(finding.remedy)};
}

Words words_on_atomics(const Finding& finding) {
  const auto& figures = finding.figures;
  const std::string target =
      figures.contains("target_bytes")
          ? format(" on {} of only {}", array_text(finding), bytes_text(figures.at("target_bytes")))
          : "";
  const std::string evidence =
      figures.contains("busy")
          ? format("{} atomic updates a launch{} keep one slice of the L2 {} busy",
                   amount_text(figures.at("atomics")), target, percent_text(figures.at("busy")))
          : format("by its machine code, {} threads make atomic updates{}",
                   amount_text(finding.launch.threads()), target);
  if (finding.remedy.mend == Mend::reduce_instead)
    return {evidence,
            is_cuda(finding)
                ? "sum within each block first, as cub::BlockReduce does, and make one atomicAdd a "
                  "block"
                : "use a parallel_reduce in the place of the atomics, into a View on the device"};
  return {evidence,
          is_cuda(finding)
              ? "add into a copy in each block's shared memory, and add that to the result once"
              : "use a parallel_reduce for a few sums; for more, add into a copy in each team's "
                "level 0 scratch, and add that to the View once"};
}

Words words_on_idle_threads(const Finding& finding) {
  if (finding.remedy.mend == Mend::group_the_branches)
    return {format("on average {:.0f} of a warp's 32 threads take part in an instruction",
                   32 * finding.figures.at("active_lanes")),
            format("give neighbouring threads the same branches and loop lengths, by sorting or "
                   "grouping the work{}",
                   finding.remedy.policy == PolicyKind::team
                       ? ", and make the team no larger than its inner range"
                       : "")};
  const KernelLaunch& launch = finding.launch;
  return {format("{} blocks of {} make {} threads for each element that it reads or writes",
                 launch.grid.threads(), launch.block.threads(),
                 rounded(1 / finding.figures.at("elements_a_thread"))),
          is_cuda(finding)
              ? "give a block several rows, so that each thread has an element"
              : "give a team several rows, as in TeamPolicy(rows / 32, 32, 8) with a "
                "ThreadVectorRange along the row, or use an MDRangePolicy over both indices"};
}

Words words_on_scratch(const Finding& finding) {
  return {format("each team has {} of level 1 scratch, which is global memory, while level 0 has "
                 "room for {}",
                 bytes_text(finding.figures.at("team_bytes")),
                 bytes_text(finding.figures.at("room_bytes"))),
          "use set_scratch_size(0, ...) and team_scratch(0), which is shared memory"};
}

Words words_on_math(const Finding& finding) {
  const auto count = [&](const char* name) { return std::llround(finding.figures.at(name)); };
  Names causes;
  Names remedies;
  if (count("f64") > 0) {
    causes.push_back(format("{} in f64, with {}", counted(count("f64"), "operation"),
                            counted(count("conversions"), "conversion")));
    remedies.emplace_back(
        "write its literals as 0.5f, and keep its scalars and the arguments of its math functions "
        "float");
  }
  if (count("powers") > 0) {
    causes.push_back(counted(count("powers"), "call") + " of pow");
    remedies.push_back(
        format("write whole powers as products, and roots with {}",
               is_cuda(finding) ? "sqrtf, rsqrtf or cbrtf" : "Kokkos::sqrt, rsqrt or cbrt"));
  }
  const auto busy = finding.figures.find("busy");
  return {format("its data is f32, but its machine code has {}{}", join(causes, ", and "),
                 busy == finding.figures.end()
                     ? ""
                     : format("; its arithmetic runs at {} of a peak", percent_text(busy->second))),
          join(remedies, "; ")};
}

Words words_on_the_unexplained(const Finding& finding) {
  const auto& figures = finding.figures;
  if (figures.contains("paused_share") && figures.at("on_host_share") > 0.5)
    return {format("the GPU is idle for {} ({}), mostly while Kokkos's kernels run on the host",
                   time_text(finding.covers_us), percent_text(figures.at("paused_share"))),
            "if they are meant for the GPU, give their policies and Views its execution space"};
  if (figures.contains("paused_share"))
    return {format("no kernel runs for {} ({}), in pauses and copies that are each too small for a "
                   "finding",
                   time_text(finding.covers_us), percent_text(figures.at("paused_share"))),
            "nothing yet; study explain lists the pauses by cause, and study trace --timeline FILE "
            "shows each"};
  std::string known = speed_text(finding.speed);
  if (figures.contains("of_a_library")) known += ", and it is a library's";
  if (figures.contains("gathers")) known += ", and it goes through indices that it loads";
  if (!figures.contains("busy"))
    return {known,
            "nothing yet, since it may be bound by arithmetic; study trace --counters will tell"};
  return {format("{}; its nearest limit is {}, at {}, and its warps wait for memory {} of the time "
                 "and at barriers {}",
                 known, finding.reasons.at(0), percent_text(figures.at("busy")),
                 percent_text(figures.at("waiting_for_memory")),
                 percent_text(figures.at("waiting_at_barriers"))),
          "nothing yet; ncu --set full shows the lines at which its warps wait"};
}

}  // namespace study
