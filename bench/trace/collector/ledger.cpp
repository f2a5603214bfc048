#include "bench/trace/collector/ledger.hpp"

#include <utility>

namespace study {
namespace {

// The kernels with which Kokkos starts, and fills and copies Views.
bool is_kokkos_own(std::string_view label, std::string_view symbol) {
  return label.starts_with("Kokkos::View") || label.starts_with("Kokkos::Impl::host_space_") ||
         symbol.find("query_cuda_kernel_arch") != symbol.npos ||
         symbol.find("init_lock_array") != symbol.npos;
}

}  // namespace

Ledger::Ledger(bool keeps_timeline) : keeps_timeline_(keeps_timeline) {
  text_entry("");
  text_entry("(others)");
}

EntryId Ledger::text_entry(std::string_view text) {
  text = text.substr(0, longest_text);
  if (const auto found = text_entries_.find(text); found != text_entries_.end())
    return found->second;
  if (texts_.size() == 4 * most_entries) {
    ++part_.process.unnamed_records;
    return others;
  }
  const auto entry = static_cast<EntryId>(texts_.size());
  text_entries_.emplace(texts_.emplace_back(text), entry);
  return entry;
}

EntryId Ledger::kernel_entry(const Site& site, std::string_view symbol, int device) {
  auto& kernels = part_.process.work.kernels;
  std::tuple key(site.label, site.region, site.pattern, text_entry(symbol), device);
  if (kernels.size() >= most_entries && !kernel_entries_.contains(key)) {
    if (site.label != others) ++part_.process.unnamed_records;
    key = {others, 0, Pattern::none, symbol.empty() ? 0 : others, device};
  }
  const auto [found, is_new] = kernel_entries_.try_emplace(key, kernels.size());
  if (is_new) {
    const std::string& label = texts_[std::get<0>(key)];
    const std::string& kept_symbol = texts_[std::get<3>(key)];
    kernels.push_back({.name = label,
                       .region = texts_[std::get<1>(key)],
                       .symbol = kept_symbol,
                       .device = symbol.empty() ? std::nullopt : std::optional(device),
                       .policy = {std::get<2>(key)},
                       .author = is_kokkos_own(label, kept_symbol) ? Author::kokkos : Author::user,
                       .on_gpu = !symbol.empty()});
  }
  return found->second;
}

EntryId Ledger::operation_entry(OperationKind kind, std::string_view name, EntryId region,
                                EntryId after) {
  auto& operations = part_.process.work.operations;
  std::tuple key(kind, text_entry(name), region, after);
  // Transfers are listed by direction, so they are few.
  const bool is_full = operations.size() >= most_entries && kind != OperationKind::transfer;
  if (is_full && !operation_entries_.contains(key)) {
    if (std::get<1>(key) != others) ++part_.process.unnamed_records;
    key = {kind, others, 0, no_entry};
  }
  const auto [found, is_new] = operation_entries_.try_emplace(key, operations.size());
  if (is_new) {
    operations.push_back({kind, texts_[std::get<1>(key)], texts_[std::get<2>(key)]});
    part_.kernels_before.push_back(std::get<3>(key));
    launches_when_last_seen_.push_back(user_launches_);
  }
  return found->second;
}

void Ledger::count_operation(EntryId entry, double bytes) {
  Operation& counted = operation(entry);
  ++counted.count;
  counted.bytes += bytes;
  if (std::exchange(launches_when_last_seen_[entry], user_launches_) != user_launches_)
    ++counted.repeats;
}

void Ledger::add_event(const Event& event) {
  if (!keeps_timeline_) return;
  if (part_.timeline.events.size() < most_events) {
    part_.timeline.events.push_back(event);
  } else {
    ++part_.timeline.left_out;
  }
}

}  // namespace study
