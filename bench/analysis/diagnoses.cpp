#include "bench/analysis/diagnoses.hpp"

#include <algorithm>

#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

using Diagnoses = std::vector<Diagnosis>;

void check_launches(Diagnoses& found, const Row& row, const Context& context) {
  constexpr Index warp_threads = 32;
  const KernelLaunch* launch = main_launch(row);
  if (launch == nullptr) return;
  const int multiprocessors = context.device.multiprocessors;
  if (const Index blocks = launch->grid.threads(); blocks < multiprocessors)
    found.push_back(
        {Symptom::few_blocks,
         fmt::format("{} for {} multiprocessors", counted(blocks, "block"), multiprocessors),
         "give a launch more work, or use smaller blocks"});
  const Index threads = launch->block.threads();
  if (const Index lanes = round_up(threads, warp_threads); lanes != threads)
    found.push_back(
        {Symptom::partial_warp,
         fmt::format("a block of {} leaves {} of {} lanes idle", threads, lanes - threads, lanes),
         "use a multiple of 32 threads"});
  const double each = median_us(row) / static_cast<double>(launch_count(row));
  if (const double empty = context.part_of(row).empty_launch_us; each <= 1.5 * empty)
    found.push_back(
        {Symptom::launch_bound,
         fmt::format("{} a launch, and an empty one takes {}", time_text(each), time_text(empty)),
         "fuse launches, or give each more work"});
}

void check_memory(Diagnoses& found, const Row& row, const Context& context) {
  const bool on_gpu = row.backend == Backend::cuda;
  const auto cache = static_cast<double>((on_gpu ? context.device : context.cpu).cache_bytes);
  if (fits_in_cache(row, context))
    found.push_back({Symptom::fits_in_cache,
                     fmt::format("{} fits in the {} {} cache", bytes_text(row.footprint_bytes),
                                 bytes_text(cache), on_gpu ? "L2" : "CPU"),
                     "use a larger --size to measure memory"});
  // A kernel that reads more than it writes rightly beats a copy by a few percent.
  if (const double share = ceiling_share(row, context).value_or(0); share > 1.08)
    found.push_back(
        {Symptom::above_ceiling,
         fmt::format("{} of the {} ceiling", percent_text(share), name_of(row.ceiling)),
         row.fuses_steps
             ? "fused steps skip memory, so compare times, not GB/s"
             : "not all counted bytes reached memory; use a larger --size and --cache cold"});
  if (const auto launch = std::ranges::find_if(row.launched, spills); launch != row.launched.end())
    found.push_back(
        {Symptom::spills,
         fmt::format("{} B of local memory a thread, at {} registers", launch->local_bytes,
                     launch->registers),
         "keep fewer values live, index arrays by constants, or relax the launch bounds"});
}

}  // namespace

bool is_noisy(const Row& row) { return row.samples.size() >= 4 && spread(row.samples) > 0.05; }

std::vector<Diagnosis> diagnose(const Row& row, const Context& context) {
  Diagnoses found;
  if (!row.timed()) return found;
  check_launches(found, row, context);
  check_memory(found, row, context);
  if (row.debug_build)
    found.push_back({Symptom::debug_build, "compiled with -G or without optimisation",
                     "time a Release build; -lineinfo serves a profiler"});
  if (is_noisy(row))
    found.push_back({Symptom::noisy,
                     "the middle half of its samples spans " + percent_text(spread(row.samples)),
                     "stop other work on the machine, or add --rounds"});
  return found;
}

}  // namespace study
