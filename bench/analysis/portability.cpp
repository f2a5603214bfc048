#include "bench/analysis/portability.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

std::array<double, 4> efficiencies_in(const Rows& rows) {
  double least = 0;
  for (const Impl impl : {Impl::native, Impl::kokkos, Impl::vendor}) {
    const Row* row = fastest(rows, impl);
    if (row != nullptr && (least == 0 || median_us(*row) < least)) least = median_us(*row);
  }
  const auto efficiency = [&](const Row* row) {
    return row == nullptr ? 0 : least / median_us(*row);
  };
  const Rows written = all_where(rows, [](const Row* row) { return row->as_written; });
  return {efficiency(fastest(written, Impl::kokkos)), efficiency(fastest(written, Impl::native)),
          efficiency(fastest(rows, Impl::kokkos)), efficiency(fastest(rows, Impl::native))};
}

// A model that was left out of a run, or not reached, is not thereby unsupported.
bool was_tried(const MeasuredCase* measured) {
  if (measured == nullptr) return false;
  const auto has = [&](const auto& test) { return first_where(measured->rows, test) != nullptr; };
  return !has([](const Row* row) {
    return row->unfinished || (row->status == Status::ok && !row->timed());
  }) && has([](const Row* row) { return row->impl == Impl::native && row->as_written; }) &&
         has([](const Row* row) { return row->impl == Impl::kokkos && row->as_written; });
}

PortabilityTable score(const Study& study, const std::vector<const Run*>& runs) {
  PortabilityTable table{runs, {}};
  for (const Case& of : study.cases) {
    if (!std::all_of(runs.begin(), runs.end(),
                     [&](const Run* run) { return was_tried(run->find(of)); }))
      continue;
    std::array<std::vector<double>, 4> by_model;
    for (const Run* run : runs) {
      const auto efficiencies = efficiencies_in(run->find(of)->rows);
      for (std::size_t i = 0; i < by_model.size(); ++i) by_model[i].push_back(efficiencies[i]);
    }
    auto& scores = table.rows.emplace_back(PortabilityRow{of, {}}).scores;
    std::transform(by_model.begin(), by_model.end(), scores.begin(), portability);
  }
  return table;
}

void add_if_new_gpu(std::vector<const Run*>& runs, const Run& run) {
  const auto same_gpu = [&](const Run* other) {
    return other->context().device.name == run.context().device.name;
  };
  if (first_where(runs, same_gpu) == nullptr) runs.push_back(&run);
}

}  // namespace

double portability(const std::vector<double>& efficiencies) {
  double reciprocals = 0;
  for (const double efficiency : efficiencies) {
    if (efficiency <= 0) return 0;
    reciprocals += 1 / efficiency;
  }
  return efficiencies.empty() ? 0 : static_cast<double>(efficiencies.size()) / reciprocals;
}

std::vector<PortabilityTable> portability_tables(const Study& study) {
  std::map<std::string, std::vector<const Run*>> by_version;
  std::vector<const Run*> any_version;
  for (const Run& run : study.runs) {
    if (run.context().backend != Backend::cuda) continue;
    add_if_new_gpu(by_version[run.context().kokkos_version], run);
    add_if_new_gpu(any_version, run);
  }
  std::vector<PortabilityTable> tables;
  for (const auto& [version, runs] : by_version) {
    if (runs.size() > 1) tables.push_back(score(study, runs));
  }
  if (tables.empty() && any_version.size() > 1) tables.push_back(score(study, any_version));
  return tables;
}

}  // namespace study
