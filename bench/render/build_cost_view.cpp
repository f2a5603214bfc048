#include "bench/render/build_cost_view.hpp"

#include "bench/analysis/suite/build_cost.hpp"
#include "bench/base/text.hpp"
#include "bench/render/records.hpp"

namespace study {

Document build_cost_document(const Results& results) {
  Table table{{"model", "build", "CPU time: a file", "a kernel", "object: a file", "a kernel",
               "peak memory", "program"},
              "llrrrrrr"};
  int kernels = 0;
  for (const BuildKind build : {BuildKind::release, BuildKind::debug, BuildKind::checked}) {
    for (const Impl impl : {Impl::native, Impl::kokkos}) {
      const auto cost = build_cost(results.compilations, impl, build);
      if (!cost) continue;
      const auto& [cpu_us, object_bytes, largest, is_noise] = *cost;
      kernels = largest->kernels;
      table.rows.push_back({name_of(impl), name_of(build), time_text(cpu_us.of_a_file),
                            is_noise ? "noise" : time_text(cpu_us.of_a_kernel),
                            bytes_text(object_bytes.of_a_file),
                            bytes_text(object_bytes.of_a_kernel), bytes_text(largest->peak_bytes),
                            bytes_text(largest->program_bytes)});
    }
  }
  if (table.rows.empty()) return {};
  const BuildInfo& tools = results.context.build;
  return {table, paragraph("The compilers are {}. Times are medians of {}. The last two columns "
                           "are of a file of {} kernels.",
                           listed(non_empty({tools.cuda_compiler, tools.cxx_compiler})),
                           counted(std::ssize(results.compilations.front().cpu_samples), "round"),
                           kernels)};
}

Table compilation_records(const Results& results) {
  Table records{split("impl,build,kernels,cpu_us,peak_bytes,object_bytes,program_bytes", ","),
                "llrrrrr"};
  for (const Compilation& each : results.compilations)
    records.rows.push_back({name_of(each.impl), name_of(each.build), std::to_string(each.kernels),
                            each.cpu_samples.empty() ? "" : number_cell(median(each.cpu_samples)),
                            fixed(each.peak_bytes, 0), fixed(each.object_bytes, 0),
                            fixed(each.program_bytes, 0)});
  return records;
}

}  // namespace study
