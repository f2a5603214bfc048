#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/records.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

std::string cell(std::optional<double> number) { return number ? number_cell(*number) : ""; }

}  // namespace

std::string render_json(const TraceAnalysis& analysis) {
  Trace trace = analysis.trace;
  for (Program& program : trace.programs) program.findings = findings_in_words(analysis, program);
  return trace_text(trace, analysis.derived);
}

Table kernel_records(const TraceAnalyses& traces) {
  Table records{
      split("trace,role,kernel,region,launches,total_us,grid,block,registers,shared_bytes,"
            "local_bytes,occupancy,source,gbps,gbps_is,ceiling_share,gflops,bound",
            ","),
      "llllrrllrrrrlrlrrl"};
  for (const TraceAnalysis& analysis : traces) {
    for (const Program& program : analysis.listed) {
      for (const Kernel& kernel : program.work.kernels) {
        Names row{split(analysis.file, "/").back(),
                  name_of(program.role),
                  kernel.name,
                  kernel.region,
                  std::to_string(kernel.launches),
                  number_cell(kernel.total_us)};
        if (const KernelShape* shape = main_shape(kernel)) {
          const KernelLaunch& launch = shape->launch;
          append(row, {block_text(launch.grid), block_text(launch.block),
                       std::to_string(launch.registers), std::to_string(launch.shared_bytes),
                       std::to_string(launch.local_bytes), number_cell(launch.occupancy)});
        }
        const auto& [gbps, is_measured, share, gflops, bound] = kernel.speed;
        const Names speed{
            kernel.source, cell(gbps),   !gbps ? "" : is_measured ? "measured" : "estimated",
            cell(share),   cell(gflops), bound ? name_of(*bound) : ""};
        row.resize(records.header.size() - speed.size());
        append(row, speed);
        records.rows.push_back(row);
      }
    }
  }
  return records;
}

Table finding_records(const TraceAnalysis& analysis, Format format) {
  Table records{split("role,id,kernel,evidence,remedy,saving_us,basis,caveats,phase,source", ","),
                "lllllrljll"};
  for (const Program& program : analysis.listed) {
    for (const FindingText& finding : findings_in_words(analysis, program))
      records.rows.push_back({name_of(program.role), finding.id, finding.kernel, finding.evidence,
                              finding.remedy, cell(finding.saving_us), finding.basis,
                              caveats_cell(analysis.derived.caveats, format),
                              finding.phase ? name_of(*finding.phase) : "", finding.source});
  }
  return records;
}

}  // namespace study
