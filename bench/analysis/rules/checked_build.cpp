#include "bench/analysis/rules/rules.hpp"

namespace study {

// Of its debug options, Kokkos tells a tool only of its bounds checks.
FindingList checked_build(const Program& program) {
  const Names& checks = program.main_process().kokkos_checks;
  if (checks.empty()) return {};
  return {{.symptom = Symptom::checked_build,
           .reasons = checks,
           .covers_us = program.working_us(),
           .bases = {SavingBasis::inside_every_kernel}}};
}

}  // namespace study
