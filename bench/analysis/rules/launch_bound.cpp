#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/suite/rates.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// A row's launches are its whole cost if they take no longer than this many empty ones.
constexpr double most_empty_launches = 1.5;
// A kernel this short costs more to launch than to run, and after a pause this long the host was
// busy with something other than launching. Both are steps of BackToBack's scale.
constexpr double longest_kernel_us = 5;
constexpr double longest_pause_us = 20;
// What the suite measures for an empty launch, untraced.
constexpr double saved_by_fusing_us = 4;

}  // namespace

Found launch_bound_row(const Row& row, const Context& context) {
  if (row.launched.empty()) return {};
  const double each_us = median_us(row) / static_cast<double>(launch_count(row));
  const double empty_us = context.part_of(row).empty_launch_us;
  if (each_us > most_empty_launches * empty_us) return {};
  return Finding{Symptom::launch_bound, {{"each_us", each_us}, {"empty_us", empty_us}}};
}

void count_chained(TracedWork& work) {
  for (Kernel& kernel : work.kernels) {
    kernel.chained = 0;
    kernel.chained_us = 0;
    for (const BackToBack& launches : kernel.back_to_back) {
      if (launches.longest_us > longest_kernel_us || launches.pause_us > longest_pause_us) continue;
      kernel.chained += launches.count;
      kernel.chained_us += launches.total_us;
    }
  }
}

FindingList launch_bound(const Program& program) {
  const auto chains = all_where(kernels_by_name(program.work), [](const Kernel& kernel) {
    return kernel.on_gpu && kernel.author == Author::user && kernel.chained > 0;
  });
  if (chains.empty()) return {};
  double launches = 0;
  double total_us = 0;
  for (const Kernel& kernel : chains) {
    launches += static_cast<double>(kernel.chained);
    total_us += kernel.chained_us;
  }
  return {{.symptom = Symptom::launch_bound,
           .figures = {{"chained", launches},
                       {"short_kernels", chains.size()},
                       {"longest_us", longest_kernel_us},
                       {"launch_us", saved_by_fusing_us}},
           .kernel = std::ranges::max(chains, {}, &Kernel::chained_us).name,
           .covers_us = program.on_the_clock(total_us),
           .saving_us = program.on_the_clock(std::min(total_us, saved_by_fusing_us * launches)),
           .bases = {SavingBasis::fused_launches}}};
}

}  // namespace study
