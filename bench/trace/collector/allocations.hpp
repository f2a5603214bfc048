// The GPU's live allocations. How much of them a kernel's arguments point into bounds the memory
// traffic that the kernel needs, and so the time that a better launch could take.
#pragma once

#include <map>
#include <set>

#include "bench/trace/part.hpp"

namespace study {

class Allocations {
 public:
  void add(std::uint64_t address, std::uint64_t bytes) { live_[address] = {address, bytes}; }
  void remove(std::uint64_t address) { live_.erase(address); }

  void label(std::uint64_t pointer, std::string_view text) {
    constexpr std::size_t longest = 200;
    if (GpuAllocation* found = holding(pointer)) found->label = text.substr(0, longest);
  }

  // Any aligned word that lies in an allocation is taken for a pointer into it.
  std::vector<GpuAllocation> reached_by(const LaunchArguments& arguments) {
    std::set<const GpuAllocation*> seen;
    std::vector<GpuAllocation> reached;
    for (const std::string* bytes : {&arguments.parameters, &arguments.functor}) {
      for (const std::uint64_t word : words_in(*bytes)) {
        const GpuAllocation* found = holding(word);
        if (found != nullptr && seen.insert(found).second) reached.push_back(*found);
      }
    }
    return reached;
  }

 private:
  GpuAllocation* holding(std::uint64_t pointer) {
    const auto next = live_.upper_bound(pointer);
    if (next == live_.begin()) return nullptr;
    GpuAllocation& before = std::prev(next)->second;
    return before.holds(pointer) ? &before : nullptr;
  }

  std::map<std::uint64_t, GpuAllocation> live_;
};

}  // namespace study
