#include "bench/trace/collector/ledger.hpp"

#include <algorithm>
#include <utility>

namespace study {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return text.find(word) != text.npos; });
}

Author author_of(std::string_view label, std::string_view symbol) {
  if (label.starts_with("Kokkos::View") || label.starts_with("Kokkos::Impl::host_space_") ||
      mentions(symbol, {"query_cuda_kernel_arch", "init_lock_array"}))
    return Author::kokkos;
  const bool is_of_a_library =
      label.starts_with("Kokkos::") ||
      mentions(symbol, {"cublas", "cusparse", "cusolver", "cudnn", "curand", "cutlass", "nccl",
                        "_xmma_", "nvjet_", "_sgemm_", "_dgemm_", "gemv2", "_fft", "_ZN3cub"});
  return is_of_a_library && !mentions(symbol, {"cuda_parallel_launch"}) ? Author::library
                                                                        : Author::user;
}

// Kokkos's kernels are templates on their policy, so the mangled name holds it.
PolicyKind policy_in(std::string_view symbol) {
  if (!mentions(symbol, {"cuda_parallel_launch"})) return PolicyKind::none;
  if (mentions(symbol, {"13MDRangePolicy"})) return PolicyKind::mdrange;
  if (mentions(symbol, {"10TeamPolicy"})) return PolicyKind::team;
  return mentions(symbol, {"11RangePolicy"}) ? PolicyKind::range : PolicyKind::none;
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

EntryId Ledger::kernel_entry(const Site& site, std::string_view symbol) {
  auto& kernels = part_.process.work.kernels;
  std::tuple key(site.label, site.region, site.pattern, text_entry(symbol));
  if (kernels.size() >= most_entries && !kernel_entries_.contains(key)) {
    if (site.label != others) ++part_.process.unnamed_records;
    key = {others, 0, Pattern::none, symbol.empty() ? 0 : others};
  }
  const auto [found, is_new] = kernel_entries_.try_emplace(key, kernels.size());
  if (is_new) {
    const auto [label, region, pattern, kept_symbol] = key;
    kernels.push_back({.name = texts_[label],
                       .region = texts_[region],
                       .symbol = texts_[kept_symbol],
                       .pattern = pattern,
                       .policy = policy_in(texts_[kept_symbol]),
                       .author = author_of(texts_[label], texts_[kept_symbol]),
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
