#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/rules/slowest_process.hpp"
#include "bench/base/lists.hpp"

namespace study {

FindingList mpi_wait(const Program& program) {
  // Every parallel program has to exchange something.
  constexpr double least_share = 0.05;
  const double mean_us = program.clock_parts().mpi_us;
  const auto calls = all_where(program.work.operations, [](const Operation& each) {
    return each.kind == OperationKind::mpi;
  });
  if (calls.empty() || !(mean_us >= least_share * program.working_us())) return {};
  Finding finding{.symptom = Symptom::mpi_wait,
                  .figures = {{"mean_us", mean_us},
                              {"share", mean_us / program.working_us()},
                              {"on_gpu", program.used_gpu() ? 1 : 0}},
                  .costliest = std::ranges::max(calls, {}, &Operation::idle_us),
                  .covers_us = mean_us,
                  .bases = {SavingBasis::overlapped_messages}};
  finding.figures["costliest_us"] = program.on_the_clock(finding.costliest.idle_us);
  finding.kernel = finding.costliest.after;
  // What the others wait beyond the slowest is imbalance, which no faster message would mend.
  if (const auto slowest = slowest_process(program)) {
    finding.covers_us = slowest->process->work.activity.mpi_us;
    finding.slowest = name_of_process(*slowest->process);
    finding.reasons = {slowest->kernel};
    finding.figures["excess_us"] = slowest->own_us - slowest->mean_us;
  }
  finding.saving_us = finding.covers_us;
  return {finding};
}

}  // namespace study
