#include "bench/analysis/brief/declarations.hpp"

#include "bench/analysis/suite/explanation.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

// Each variant that keeps the first port's algorithm is a change of its own.
void add_variations(std::vector<WorkloadRule>& rules, const MeasuredCase& measured) {
  const std::string& kernel = measured.of().kernel;
  const Rows kokkos = timed_on_gpu(measured.rows, Impl::kokkos);
  const Row* written = first_where(kokkos, std::mem_fn(&Row::as_written));
  for (const Row* row : kokkos) {
    const auto is_its_rule = [&](auto& rule) {
      return rule.kernel == kernel && rule.after == row->variant;
    };
    if (written == nullptr || row->variant == written->variant ||
        !keeps_algorithm_of(*written, *row) || std::ranges::any_of(rules, is_its_rule))
      continue;
    const std::string advice =
        fmt::format("Write {} as its variant {}{}", kernel, row->variant, aside(row->summary));
    rules.push_back({{advice, written->variant, row->variant}, kernel});
  }
}

}  // namespace

DeclaredWorkload declaration_of(const Study& study, const std::string& workload) {
  for (const ResultsFile* file : study.files) {
    for (const DeclaredWorkload& declared : file->results.workloads) {
      if (declared.name == workload) return declared;
    }
  }
  return {workload};
}

std::vector<CodingChange> changes_in(const std::vector<const Run*>& runs) {
  std::vector<WorkloadRule> rules;
  for (const Run* run : runs) {
    for (const ResultsFile* file : run->files) {
      for (const WorkloadRule& rule : file->results.rules) add_once(rules, rule);
    }
  }
  const Names with_rules = mapped(rules, &WorkloadRule::kernel);
  for (const Run* run : runs) {
    for (const auto& [of, measured] : run->cases) {
      if (!contains(with_rules, of.kernel)) add_variations(rules, measured);
    }
  }
  return grouped(rules, [](const WorkloadRule& rule) { return rule.advice; });
}

}  // namespace study
