#include "bench/analysis/suite/nothing_ran.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// A row that does not suit the machine is skipped for any problem, as the run said at its start.
bool suits_machine(const Row& row, const Context& context) {
  const bool on_gpu = context.backend == Backend::cuda;
  if (row.variant == "none") return false;
  if (row.impl == Impl::kokkos) return on_gpu == (context.kokkos_space == "Cuda");
  return on_gpu || row.impl == Impl::host;
}

}  // namespace

std::string why_nothing_ran(const Results& results) {
  constexpr std::size_t most_reasons = 3;
  Rows rows = all_where(all_rows(results),
                        [&](const Row* row) { return suits_machine(*row, results.context); });
  if (rows.empty()) rows = all_rows(results);
  auto groups = grouped(rows, [](const Row* row) { return row->reason; });
  std::ranges::stable_sort(groups, std::greater{}, &Rows::size);
  const auto reason = [](const Rows& group) { return group.front()->reason; };
  return join(mapped(at_most(most_reasons, groups), reason), "; ");
}

}  // namespace study
