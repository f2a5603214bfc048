#include "bench/analysis/suite/portability.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

std::array<double, 4> efficiencies_in(const Rows& rows) {
  double least = INFINITY;
  for (const Row* row : rows) {
    if (row->timed() && row->impl != Impl::host && row->impl != Impl::control)
      least = std::min(least, median_us(*row));
  }
  const auto efficiency = [&](auto* row) { return row == nullptr ? 0 : least / median_us(*row); };
  const Rows written = all_where(rows, [](const Row* row) { return row->as_written; });
  return {efficiency(fastest(written, Impl::kokkos)), efficiency(fastest(written, Impl::native)),
          efficiency(fastest(rows, Impl::kokkos)), efficiency(fastest(rows, Impl::native))};
}

// A model that was left out of a run, or that the run did not reach, must not score as unsupported.
bool was_tried(const MeasuredCase* measured) {
  if (measured == nullptr) return false;
  std::set<Impl> written;
  for (const Row* row : measured->rows) {
    if (row->unfinished || (row->status == Status::ok && !row->timed())) return false;
    if (row->as_written) written.insert(row->impl);
  }
  return written.contains(Impl::native) && written.contains(Impl::kokkos);
}

PortabilityTable score(const Study& study, const std::vector<const Run*>& runs) {
  PortabilityTable table{join(mapped(runs, &Run::label), " and "), {}};
  for (const Case& of : study.cases) {
    const auto on_each_gpu = mapped(runs, [&](const Run* run) { return run->find(of); });
    if (!std::ranges::all_of(on_each_gpu, was_tried)) continue;
    auto& scores = table.rows.emplace_back(PortabilityRow{of, {}}).scores;
    // An efficiency of 0 makes the sum of the reciprocals infinite, and so the harmonic mean 0.
    for (const MeasuredCase* measured : on_each_gpu)
      std::ranges::transform(scores, efficiencies_in(measured->rows), scores.begin(),
                             [](double sum, double efficiency) { return sum + 1 / efficiency; });
    for (double& sum : scores) sum = static_cast<double>(runs.size()) / sum;
  }
  return table;
}

void add_if_new_gpu(std::vector<const Run*>& runs, const Run& run) {
  const auto gpu = [](const Run* each) { return each->context().device.name; };
  if (!contains(mapped(runs, gpu), gpu(&run))) runs.push_back(&run);
}

}  // namespace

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
