#include "bench/trace/collector/ledger.hpp"

#include <algorithm>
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
  part_.process.work.regions = {Region{}, Region{texts_[others]}};
  part_.visits.resize(2);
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

EntryId Ledger::label_entry(std::string_view label) {
  if (const auto found = text_entries_.find(label); found != text_entries_.end())
    return found->second;
  // The numbers in a type's name are no running ones.
  if (label.find_first_of("0123456789") == label.npos || label.find('<') != label.npos)
    return text_entry(label);
  const EntryId pattern = text_entry(without_numbers(label));
  int& count = numbered_[pattern];
  if (count == most_numbered) return pattern;
  ++count;
  return text_entry(label);
}

EntryId Ledger::region_entry(EntryId parent, std::string_view name) {
  auto& regions = part_.process.work.regions;
  const std::pair key(parent, label_entry(name));
  if (regions.size() >= most_entries && !region_entries_.contains(key)) {
    ++part_.process.unnamed_records;
    return others;
  }
  const auto [found, is_new] = region_entries_.try_emplace(key, regions.size());
  if (is_new) {
    std::string path = regions[parent].name;
    path.append(path.empty() ? "" : "/").append(name.empty() ? "(unnamed)" : texts_[key.second]);
    regions.push_back({path.substr(0, longest_text)});
    part_.visits.emplace_back();
  }
  return found->second;
}

void Ledger::visit_region(EntryId entry, Nanoseconds now) {
  if (region(entry).count++ == 0) part_.visits[entry].first = now;
  part_.visits[entry].last = now;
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
                       .region = region(std::get<1>(key)).name,
                       .symbol = kept_symbol,
                       .device = symbol.empty() ? std::nullopt : std::optional(device),
                       .policy = {std::get<2>(key)},
                       .author = is_kokkos_own(label, kept_symbol) ? Author::kokkos : Author::user,
                       .on_gpu = !symbol.empty()});
  }
  return found->second;
}

void Ledger::label_graph_kernel(std::string_view symbol, std::string_view label) {
  const EntryId entry = label_entry(label);
  const auto [found, is_new] = graph_labels_.try_emplace(text_entry(symbol), entry);
  // The GPU's records do not tell apart the nodes that run one functor.
  const std::string earlier = texts_[found->second];
  if (!is_new && (" + " + earlier + " + ").find(" + " + texts_[entry] + " + ") == std::string::npos)
    found->second = text_entry(earlier + " + " + texts_[entry]);
}

EntryId Ledger::graph_label(std::string_view symbol) {
  const auto found = graph_labels_.find(text_entry(symbol));
  return found == graph_labels_.end() ? 0 : found->second;
}

Place Ledger::add_launch(EntryId kernel, Nanoseconds now) {
  return add_to_series({nullptr, kernel}, now);
}

Place Ledger::add_graph_launch(const void* graph, EntryId region, Nanoseconds now) {
  // A program that builds its graph anew in each step soon has them all in one series.
  constexpr std::size_t most_graphs = 16;
  if (graphs_.size() < most_graphs) graphs_.insert(graph);
  return add_to_series({graphs_.contains(graph) ? graph : this, region}, now);
}

Place Ledger::add_to_series(SeriesKey key, Nanoseconds now) {
  auto& series = part_.course.series;
  const auto [found, is_new] = series_entries_.try_emplace(key, series.size());
  // A long pause of the set-up is no sign of a loop.
  constexpr Nanoseconds longest_pause = 500'000'000;
  launching_ += series.empty() ? 0 : std::min(now - std::min(now, latest_launch_), longest_pause);
  if (is_new) {
    launching_new_ = launching_;
    if (key.first != nullptr) {
      series.push_back({graph_marker, region(key.second).name, no_entry, true});
    } else {
      const Kernel& launched = kernel(key.second);
      series.push_back({launched.on_gpu ? launched.symbol : without_numbers(launched.name),
                        launched.region, key.second, launched.on_gpu});
    }
  }
  latest_launch_ = now;
  return recorder_.add_launch(found->second);
}

bool Ledger::has_settled() const {
  // Long enough to outlast the loops of most set-ups, and to hold a few steps.
  constexpr Nanoseconds least_time = 5'000'000'000;
  constexpr Nanoseconds least_factor = 3;
  return launching_ >= launching_new_ + std::max(least_time, least_factor * launching_new_);
}

EntryId Ledger::operation_entry(OperationKind kind, std::string_view name, EntryId region,
                                EntryId after) {
  auto& operations = part_.process.work.operations;
  std::tuple key(kind, label_entry(name), region, after);
  // Transfers are listed by direction, so they are few.
  const bool is_full = operations.size() >= most_entries && kind != OperationKind::transfer;
  if (is_full && !operation_entries_.contains(key)) {
    if (std::get<1>(key) != others) ++part_.process.unnamed_records;
    key = {kind, others, 0, no_entry};
  }
  const auto [found, is_new] = operation_entries_.try_emplace(key, operations.size());
  if (is_new) {
    operations.push_back({kind, texts_[std::get<1>(key)], this->region(std::get<2>(key)).name});
    part_.kernels_before.push_back(std::get<3>(key));
    last_seen_.push_back(position());
  }
  return found->second;
}

void Ledger::count_operation(EntryId entry, double bytes) {
  const bool is_repeat = std::exchange(last_seen_[entry], position()) != position();
  course().add(position(), {Counted::operation, entry},
               {.count = 1, .repeats = is_repeat ? 1 : 0, .bytes = bytes});
}

void Ledger::add_arguments(LaunchArguments arguments) {
  arguments.symbol.resize(std::min(arguments.symbol.size(), longest_text));
  constexpr std::ptrdiff_t most_of_a_symbol = 32;
  auto& all = part_.arguments;
  if (all.size() < most_entries &&
      std::ranges::count(all, arguments.symbol, &LaunchArguments::symbol) < most_of_a_symbol)
    all.push_back(std::move(arguments));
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
