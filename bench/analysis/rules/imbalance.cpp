#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/rules/slowest_process.hpp"

namespace study {

FindingList imbalance(const Program& program) {
  // Sound GPUs of one model, and the edges of an even grid, differ by a few percent.
  constexpr double least_share = 0.05;
  const auto slowest = slowest_process(program);
  if (!slowest) return {};
  const double excess_us = slowest->own_us - slowest->mean_us;
  if (excess_us < least_share * program.working_us()) return {};
  return {{.symptom = Symptom::imbalance,
           .figures = {{"own_us", slowest->own_us},
                       {"mean_us", slowest->mean_us},
                       {"least_us", slowest->least_us},
                       {"kernel_us", slowest->kernel_us},
                       {"kernel_mean_us", slowest->kernel_mean_us}},
           .kernel = slowest->kernel,
           .slowest = name_of_process(*slowest->process),
           .covers_us = excess_us,
           .saving_us = excess_us,
           .bases = {SavingBasis::even_shares}}};
}

}  // namespace study
