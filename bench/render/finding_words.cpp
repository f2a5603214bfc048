#include "bench/render/finding_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "bench/analysis/rules/kokkos_facts.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/kernel_fault_words.hpp"
#include "bench/render/rank_words.hpp"
#include "bench/render/short_names.hpp"

namespace study {
namespace {

using fmt::format;

// "{64, 8} or {32, 4, 4}"
std::string tiles_text(const Remedy& remedy) {
  const auto text = [](const Extents& tile) { return format("{{{}}}", fmt::join(tile, ", ")); };
  return join(mapped(remedy.tiles, text), " or ") +
         (remedy.order_is_unknown ? ", reversed under Iterate::Right" : "");
}

// The remedies that are not their finding's usual one.
std::string other_remedy(const Remedy& remedy) {
  constexpr auto flatten = "reduce over a flat RangePolicy, as {} for a larger tile";
  switch (remedy.mend) {
    case Mend::more_threads: return "spread the work over more threads";
    case Mend::compare_times: return "fused steps skip memory, so compare times, not GB/s";
    case Mend::raise_launch_bounds:
      return "raise the policy's LaunchBounds to 256, and give it a tile such as " +
             tiles_text(remedy);
    case Mend::flatten_for_registers: return format(flatten, "it has too many registers");
    case Mend::flatten_for_large_value:
      return format(flatten, "its value needs too much shared memory");
    case Mend::flatten_for_launch_bounds: return format(flatten, "its LaunchBounds are too small");
    case Mend::pass_an_instance:
      return format("give {} an execution space instance, since it fences by itself without one",
                    remedy.call);
    case Mend::write_the_loop:
      return format("write the work of {} as a kernel of your own, since that call always fences",
                    remedy.call);
    case Mend::call_less_often:
      return format("use {} less often, since this happens inside it", remedy.call);
    case Mend::call_library_less_often:
      return format(
          "make the call that launches '{}' less often, since that library allocates its scratch "
          "each time",
          short_name(remedy.call, 60));
    case Mend::avoid_launch_wait:
      return remedy.upgrade_to.empty()
                 ? format(
                       "drop HintHeavyWeight from the next kernel's policy; in a Clang build, keep "
                       "its functor and policy under {} bytes, or build with nvcc",
                       largest_unwaited_bytes)
                 : format(
                       "keep the next kernel's functor and policy under {} bytes, or upgrade to "
                       "Kokkos {} and build with nvcc: this version waits for the GPU before it "
                       "launches a larger one",
                       largest_unwaited_bytes, remedy.upgrade_to);
    default: return "";
  }
}

std::string place_text(const Finding& finding) {
  const PhaseKind phase = finding.phase.value_or(PhaseKind::loop);
  if (phase != PhaseKind::loop) return "in the " + name_of(phase);
  return finding.is_in_a_loop ? "in the time loop" : "between its kernels";
}

Words words_on_host_work(const Finding& finding) {
  const Operation& chief = finding.costliest;
  const bool on_gpu = finding.figures.at("on_gpu") > 0;
  return {
      format(
          "{} for {} ({}) {} while the host runs its own code, {:.0f} times{}, mostly after '{}'",
          on_gpu ? "the GPU is idle" : "no kernel runs", time_text(finding.covers_us),
          percent_text(finding.figures.at("share")), place_text(finding),
          finding.figures.at("count"),
          chief.region.empty() ? "" : format(" in the region '{}'", short_name(chief.region, 80)),
          short_name(chief.after, 80)),
      format("move that work into a kernel{}{}",
             on_gpu
                 ? ", do it less often, or give the GPU its next kernels before the host starts it"
                 : ", or do it less often",
             chief.region.empty() ? "; put regions around the host's code to see which part it is"
                                  : "")};
}

// "the GPU waits 3 ms for 12 fences in the time loop; the costliest is ..."
std::string operations_text(const Finding& finding, const char* subject, bool with_size) {
  const Operation& chief = finding.costliest;
  const std::string after = short_name(chief.after, 80);
  const std::string all =
      format("{:.0f} {} {}{}", finding.figures.at("count"), subject, place_text(finding),
             aside(with_size ? bytes_text(finding.figures.at("bytes")) : ""));
  const std::string time = time_text(finding.covers_us);
  const SavingBasis basis = finding.bases.at(0);
  return format("{}; the costliest is {}{}{}",
                basis == SavingBasis::hidden_in_kernels ? all + " are not initialised"
                : basis == SavingBasis::host_time       ? format("{} take {}", all, time)
                                                  : format("the GPU waits {} for {}", time, all),
                chief.name.empty() ? "the result" : format("'{}'", short_name(chief.name, 80)),
                after.empty() ? "" : format(" {} '{}'", chief.name.empty() ? "of" : "after", after),
                chief.region.empty() ? "" : " in " + short_name(chief.region, 80));
}

Words words_on_tile(const Finding& finding) {
  const Remedy& remedy = finding.remedy;
  const KernelLaunch& launch = finding.launch;
  const bool has_upgrade = !remedy.upgrade_to.empty();
  if (finding.symptom == Symptom::small_tile)
    return {format("{} tile of {} makes {} blocks of only {} threads",
                   finding.figures.at("is_default") > 0 ? "MDRangePolicy's default" : "a",
                   block_text(launch.block), launch.grid.threads(), launch.block.threads()),
            format("give MDRangePolicy a tile that is long in the fastest index, such as {}{}",
                   tiles_text(remedy),
                   has_upgrade ? format(", or upgrade to Kokkos {}, where that is the default",
                                        remedy.upgrade_to)
                               : "")};
  return {format("an MDRange reduction runs as only {0} blocks of {0} threads on {1:.0f} "
                 "multiprocessors{2}",
                 launch.block.threads(), finding.figures.at("multiprocessors"),
                 has_upgrade ? ", and with the default tile only 32 or 64 threads of a block work"
                             : ""),
          format("give its MDRangePolicy a tile of {} points, such as {}", largest_tile,
                 tiles_text(remedy))};
}

Words usual_words(const Finding& finding) {
  const auto figure = [&](const char* name) { return finding.figures.at(name); };
  const auto has = [&](const char* name) { return finding.figures.contains(name); };
  const KernelLaunch& launch = finding.launch;
  const bool is_cuda = finding.remedy.mend == Mend::in_plain_cuda;
  switch (finding.symptom) {
    case Symptom::narrow_reduction:
    case Symptom::small_tile: return words_on_tile(finding);
    case Symptom::few_blocks:
      return {has("thread_share")
                  ? format("{} blocks of {} are {} of the threads that the GPU holds",
                           launch.grid.threads(), launch.block.threads(),
                           percent_text(figure("thread_share")))
                  : format("{} for {:.0f} multiprocessors", counted(launch.grid.threads(), "block"),
                           figure("multiprocessors")),
              "give a launch more work, or use smaller blocks"};
    case Symptom::partial_warp:
      return {format("a block of {} leaves {:.0f} of {:.0f} lanes idle", launch.block.threads(),
                     figure("idle_lanes"), figure("lanes")),
              "use a multiple of 32 threads"};
    case Symptom::spills:
      return {format("{} B of local memory a thread, at {} registers", launch.local_bytes,
                     launch.registers),
              "keep fewer values live, index arrays by constants, or relax the launch bounds"};
    case Symptom::register_limited:
      return {format("{} registers a thread hold its occupancy to {}", launch.registers,
                     percent_text(launch.occupancy)),
              "split the kernel, or cap its registers with launch bounds and keep that only if it "
              "is faster"};
    case Symptom::launch_bound:
      return {
          has("chained")
              ? format("{:.0f} launches of {} last under {:g} us each and follow one another "
                       "closely; with the pauses between them they take {}",
                       figure("chained"), counted(std::llround(figure("short_kernels")), "kernel"),
                       figure("longest_us"), time_text(finding.covers_us))
              : format("{} a launch, and an empty one takes {}", time_text(figure("each_us")),
                       time_text(figure("empty_us"))),
          "fuse launches, or give each more work"};
    case Symptom::fits_in_cache:
      return {format("{} fits in the {} {} cache", bytes_text(figure("footprint_bytes")),
                     bytes_text(figure("cache_bytes")), figure("on_gpu") > 0 ? "L2" : "CPU"),
              "use a larger --size to measure memory"};
    case Symptom::above_ceiling:
      return {format("{} of the {} ceiling", percent_text(figure("ceiling_share")),
                     listed(finding.reasons)),
              "not all counted bytes reached memory; use a larger --size and --cache cold"};
    case Symptom::debug_build:
      return {"compiled with -G or without optimisation",
              "time a Release build; -lineinfo serves a profiler"};
    case Symptom::throttled:
      return {format("it ran at {:.0f} of {:.0f} MHz ({})", figure("clock_mhz"),
                     figure("rated_mhz"), listed(finding.reasons)),
              "check the GPU's power and cooling with nvidia-smi -q"};
    case Symptom::noisy:
      return {"the middle half of its samples spans " + percent_text(figure("spread")),
              "stop other work on the machine, or add --rounds"};
    case Symptom::fences:
      return {operations_text(finding, "fences", false),
              "remove the fence unless the host or MPI reads the data next; kernels on one stream "
              "run in order without it"};
    case Symptom::host_results:
      return {operations_text(finding, "results that the host fetches", false),
              format("{}, let the next kernel read it there, and fetch it only every so many steps",
                     is_cuda ? "leave the result on the GPU" : "reduce into a View on the device")};
    case Symptom::allocation_in_loop:
      return {operations_text(finding, "allocations", true),
              is_cuda ? "allocate once, before the loop, and reuse the memory"
                      : "make the View once, before the loop, and reuse it"};
    case Symptom::copy_in_loop:
      return {operations_text(finding, "copies and fills", true),
              "keep the data where the kernels run and copy it only for output; swap two arrays in "
              "place of copying one to the other; or copy pinned memory on a stream of its own, "
              "beside the kernels"};
    case Symptom::host_work: return words_on_host_work(finding);
    case Symptom::mpi_wait: return words_on_mpi(finding);
    case Symptom::imbalance: return words_on_imbalance(finding);
    case Symptom::strided_access: return words_on_strides(finding);
    case Symptom::atomic_contention: return words_on_atomics(finding);
    case Symptom::idle_threads: return words_on_idle_threads(finding);
    case Symptom::global_scratch: return words_on_scratch(finding);
    case Symptom::slow_math: return words_on_math(finding);
    case Symptom::unexplained: return words_on_the_unexplained(finding);
    case Symptom::page_migration:
      return {
          format("{} of managed memory migrate to the GPU and {} to the host {}, and the page "
                 "faults cost {}",
                 bytes_text(figure("to_gpu_bytes")), bytes_text(figure("to_host_bytes")),
                 place_text(finding), time_text(finding.covers_us)),
          format(
              "do the host's part in a kernel; if the host needs a few values, copy only those {}",
              is_cuda ? "with cudaMemcpy"
                      : "with deep_copy, and keep the View in the GPU's own memory space")};
    case Symptom::pageable_copy:
      return {format("{}; they reach {} GB/s on a link of {} GB/s",
                     operations_text(finding, "copies through pageable memory", true),
                     rounded(figure("gbps")), rounded(figure("link_gbps"))),
              is_cuda ? "allocate the host's array once with cudaMallocHost, or pin it with "
                        "cudaHostRegister"
                      : "make the host's View once in Kokkos::SharedHostPinnedSpace, in the "
                        "place of a mirror in HostSpace"};
    case Symptom::checked_build:
      return {format("this Kokkos checks as it runs ({})", listed(finding.reasons)),
              "build Kokkos and the program as Release, without those options, and trace it again"};
  }
  return {};
}

std::string basis_text(SavingBasis basis, const Finding& finding) {
  const std::string to_the_floor =
      format(", until moving its data at {} of the memory's peak speed sets the limit",
             percent_text(reached_share_of_peak));
  switch (basis) {
    case SavingBasis::not_shown:
      return "a trace does not show how much of the time this fault causes";
    case SavingBasis::fewer_blocks:
      return "a kernel that waits for its blocks to start speeds up as they become fewer" +
             to_the_floor;
    case SavingBasis::more_working_threads:
      return "the kernel speeds up with the threads that have work" + to_the_floor;
    case SavingBasis::memory_floor: return "the kernel speeds up" + to_the_floor;
    case SavingBasis::less_traffic:
      return "the kernel speeds up as its traffic to local memory goes" + to_the_floor;
    case SavingBasis::beyond_pinning:
      return "without the copies, the GPU no longer waits for them; what pinned memory would save "
             "is counted apart";
    case SavingBasis::resident_pages:
      return "the host no longer waits for pages, and the kernels speed up" + to_the_floor;
    case SavingBasis::pinned_copies:
      return "copies from and to pinned memory run at the speed of the link";
    case SavingBasis::overlapped_messages:
      return "if the messages travel beside the kernels, the slowest rank no longer waits for them";
    case SavingBasis::even_shares:
      return "with even shares of the work, each rank or GPU takes the mean time";
    case SavingBasis::cause_unknown: return "the cause is not known, and there may be no fault";
    case SavingBasis::twin: return "the kernel takes as long as its CUDA twin";
    case SavingBasis::fused_launches:
      return format(
          "each series is fused into one kernel, and each launch that goes saves {:g} us, or less "
          "on a fast host",
          finding.figures.at("launch_us"));
    case SavingBasis::idle_gpu:
      return "without them, the GPU no longer waits; tracing lengthens a pause, so the saving may "
             "be smaller";
    case SavingBasis::host_time: return "without them, the host no longer spends that time";
    case SavingBasis::host_overlapped:
      return "if the work goes, or runs beside the kernels, they no longer wait for it";
    case SavingBasis::hidden_in_kernels:
      return "their cost is hidden in the kernels that first touch the new pages";
    case SavingBasis::inside_every_kernel:
      return "the checks are inside every kernel, so only another build shows their cost";
  }
  return "";
}

}  // namespace

FindingText in_words(const Finding& finding) {
  auto [evidence, remedy] = usual_words(finding);
  if (const std::string other = other_remedy(finding.remedy); !other.empty()) remedy = other;
  if (finding.symptom == Symptom::narrow_reduction)
    remedy +=
        finding.remedy.upgrade_to.empty()
            ? format("; no upgrade up to Kokkos {} mends it", kokkos_versions().back().since)
            : format("; an upgrade to Kokkos {} recovers most of it", finding.remedy.upgrade_to);
  if (const auto kernels = finding.figures.find("kernels"); kernels != finding.figures.end()) {
    const std::string extent = format("{} in {}", time_text(finding.covers_us),
                                      counted(std::llround(finding.figures.at("launches")), "run"));
    evidence =
        kernels->second == 1
            ? format("{}; it takes {}", evidence, extent)
            : format("{:.0f} kernels that take {} {}; in the first, {}", kernels->second, extent,
                     finding.symptom == Symptom::unexplained ? "are near no known limit"
                                                             : "have this fault",
                     evidence);
  }
  if (finding.native_us > 0)
    evidence +=
        format("; the native version loses {} in the same way", time_text(finding.native_us));
  const Names bases =
      mapped(finding.bases, [&](SavingBasis each) { return basis_text(each, finding); });
  return {name_of(finding.symptom),
          finding.kernel,
          evidence,
          remedy,
          finding.saving_us,
          join(bases, "; or else "),
          finding.covers_us,
          finding.in_both_versions,
          finding.phase,
          finding.source};
}

std::vector<FindingText> findings_in_words(const TraceAnalysis& analysis, const Program& program) {
  const auto ranked = analysis.findings.find(program.role);
  return ranked == analysis.findings.end() ? program.findings
                                           : mapped(ranked->second.worthwhile, in_words);
}

Lines note_lines(const Notes& notes) {
  return {mapped(notes.all(), [](const Note& note) {
    if (!note.finding) return format("{} {}: {}", note.tag, note.rows, note.reason);
    const FindingText text = in_words(*note.finding);
    return format("{} {}, {}: {}; {}", note.tag, text.id, note.rows, text.evidence, text.remedy);
  })};
}

}  // namespace study
