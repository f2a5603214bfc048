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

const Row* nearest_to(Block wanted, const Rows& rows) {
  if (rows.empty()) return nullptr;
  return std::ranges::min(rows, {}, [&](const Row* row) {
    return std::pair(std::abs(row->block.threads() - wanted.threads()),
                     std::abs(row->block.x - wanted.x) + std::abs(row->block.y - wanted.y));
  });
}

}  // namespace

bool has_trap(const MeasuredCase& measured) { return !declared_port(measured).empty(); }

const std::string& partner_or_twin(const Row& kokkos) {
  return kokkos.partner.empty() ? kokkos.twin : kokkos.partner;
}

std::optional<Verdict> against_partner(const MeasuredCase& measured, const std::string& variant,
                                       const Row* otherwise) {
  const Rows native = timed_on_gpu(measured.rows, Impl::native);
  const Row* textbook = first_where(native, std::mem_fn(&Row::as_written));
  if (textbook == nullptr) return std::nullopt;
  const Row* port =
      nearest_to(textbook->block, of_variant(timed_on_gpu(measured.rows, Impl::kokkos), variant));
  if (port == nullptr) return std::nullopt;
  const std::string& named = partner_or_twin(*port);
  const Row* partner = otherwise == nullptr ? textbook : otherwise;
  if (!named.empty()) partner = nearest_to(textbook->block, of_variant(native, named));
  if (partner == nullptr) return std::nullopt;
  const Ratio ratio = paired_ratio(port->samples, partner->samples);
  return Verdict{Basis::as_written, port, partner, ratio,
                 judge(ratio, measured.context().margin_percent)};
}

std::optional<Verdict> faithful_port(const MeasuredCase& measured) {
  if (has_trap(measured)) return against_partner(measured, declared_port(measured));
  auto written = verdict_on(Basis::as_written, measured.verdicts);
  if (!written || written->subject->partner.empty()) return written;
  return against_partner(measured, written->subject->variant);
}

}  // namespace study
