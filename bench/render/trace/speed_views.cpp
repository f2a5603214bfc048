#include "bench/render/trace/speed_views.hpp"

#include "bench/analysis/rules/speed.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/render/short_names.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {

Table speed_table(const Program& program, const std::string& heading, std::size_t most,
                  std::size_t longest_name) {
  auto kernels = all_where(kernels_by_name(program.work), [](const Kernel& each) {
    return each.on_gpu && each.author != Author::kokkos;
  });
  std::ranges::stable_sort(kernels, std::greater{}, &Kernel::total_us);
  kernels = at_most(most, kernels);
  const Names names = short_names(mapped(kernels, &Kernel::name), longest_name);
  Table table{{heading, "source", "share", "GB/s", "of ceiling", "GFLOP/s", "bound by"}, "llrrrrl"};
  for (const Kernel& kernel : kernels) {
    const auto [gbps, is_measured, share, gflops, bound] =
        speed_of(kernel, program.main_process().gpu);
    const std::string mark = is_measured ? "" : "~";
    table.rows.push_back(
        {names[table.rows.size()], short_name(kernel.source, longest_name),
         percent_text(program.on_the_clock(kernel.total_us) / std::max(1.0, program.working_us())),
         gbps ? mark + rounded(*gbps) : "unknown", share ? mark + percent_text(*share) : "",
         gflops ? rounded(*gflops) : "", bound ? name_of(*bound) : ""});
  }
  return table;
}

Lines speed_legend(const Program& program) {
  const Gpu& gpu = program.main_process().gpu;
  if (gpu.peak_gbps <= 0) return {};
  return paragraph(
      "A ~ marks an estimate from the sizes of a kernel's arrays. The ceiling is {} GB/s, {} of "
      "the memory's rated speed.",
      rounded(ceiling_gbps(gpu)), percent_text(reached_share_of_peak));
}

Lines gap_lines(const std::vector<KernelPair>& pairs, std::size_t most) {
  Lines lines;
  for (const KernelPair& pair : at_most(most, all_where(pairs, [](const KernelPair& each) {
                                          return !each.differences.empty();
                                        }))) {
    lines.lines.push_back(fmt::format("From CUDA to Kokkos in '{}': {}.",
                                      short_name(join(pair.kokkos, " + "), 60), pair.differences));
    if (!pair.cause.empty()) lines.lines.push_back(fmt::format("  Cause: {}.", pair.cause));
  }
  return lines;
}

}  // namespace study
