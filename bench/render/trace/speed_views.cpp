#include "bench/render/trace/speed_views.hpp"

#include "bench/analysis/rules/speed.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/render/short_names.hpp"

namespace study {

Table speed_table(const Program& program, const std::string& heading, std::size_t most,
                  std::size_t longest_name) {
  // The kernels with which Kokkos starts have no label, and those that fill a new View run once.
  auto kernels = all_where(program.work.kernels, [](const Kernel& each) {
    return each.author != Author::kokkos || each.launches > 1;
  });
  std::ranges::stable_sort(kernels, std::greater{}, &Kernel::total_us);
  kernels = at_most(most, kernels);
  const Names names = short_names(mapped(kernels, &Kernel::name), longest_name);
  const Names regions = short_names(mapped(kernels, &Kernel::region), longest_name * 2 / 3);
  Table table{{heading, "region", "source", "launches", "time", "GB/s", "of ceiling", "GFLOP/s",
               "bound by"},
              "lllrrrrrl"};
  for (const Kernel& kernel : kernels) {
    const auto [gbps, is_measured, share, gflops, bound] = kernel.speed;
    const std::string mark = is_measured ? "" : "~";
    const std::size_t row = table.rows.size();
    table.rows.push_back(
        {names[row], regions[row],
         kernel.source == kernel.name + "()"
             ? ""
             : short_name(replaced(kernel.source, "::operator()", ""), longest_name * 2 / 3),
         std::to_string(kernel.launches), time_text(program.on_the_clock(kernel.total_us)),
         gbps            ? mark + rounded(*gbps)
         : kernel.on_gpu ? "unknown"
                         : "",
         share ? mark + percent_text(*share) : "", gflops ? rounded(*gflops) : "",
         bound ? name_of(*bound) : ""});
  }
  return table;
}

Lines speed_legend(const Program& program) {
  const Gpu& gpu = program.main_process().gpu;
  if (gpu.peak_gbps <= 0) return {};
  const bool has_estimates = std::ranges::any_of(program.work.kernels, [](const Kernel& each) {
    return each.speed.gbps && !each.speed.is_measured;
  });
  return paragraph(
      "The ceiling is {} GB/s, {} of the memory's rated speed.{}", rounded(ceiling_gbps(gpu)),
      percent_text(reached_share_of_peak),
      has_estimates ? " A ~ marks an estimate from the sizes of a kernel's arrays." : "");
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
