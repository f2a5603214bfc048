#include "bench/analysis/suite/faithful_port.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"

namespace study {
namespace {

std::string declared_port(const MeasuredCase& measured) {
  const auto& workloads = measured.results->workloads;
  const auto found = std::ranges::find(workloads, measured.of().kernel, &DeclaredWorkload::name);
  return found == workloads.end() ? "" : found->faithful_port;
}

}  // namespace

bool has_trap(const MeasuredCase& measured) { return !declared_port(measured).empty(); }

std::optional<Verdict> against_textbook(const MeasuredCase& measured, const std::string& variant) {
  const Row* textbook =
      first_where(timed_on_gpu(measured.rows, Impl::native), std::mem_fn(&Row::as_written));
  const Rows rows = of_variant(timed_on_gpu(measured.rows, Impl::kokkos), variant);
  if (textbook == nullptr || rows.empty()) return std::nullopt;
  const Row* nearest = std::ranges::min(rows, {}, [&](const Row* row) {
    const Block wanted = textbook->block;
    return std::pair(std::abs(row->block.threads() - wanted.threads()),
                     std::abs(row->block.x - wanted.x) + std::abs(row->block.y - wanted.y));
  });
  const Ratio ratio = paired_ratio(nearest->samples, textbook->samples);
  return Verdict{Basis::as_written, nearest, textbook, ratio,
                 judge(ratio, measured.context().margin_percent)};
}

std::optional<Verdict> faithful_port(const MeasuredCase& measured) {
  return has_trap(measured) ? against_textbook(measured, declared_port(measured))
                            : verdict_on(Basis::as_written, measured.verdicts);
}

}  // namespace study
