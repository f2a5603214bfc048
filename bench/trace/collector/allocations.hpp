// The GPU's live allocations. How much of them a kernel's arguments point into bounds the memory
// traffic that the kernel needs, and so the time that a better launch could take.
#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace study {

class Allocations {
 public:
  void add(std::uint64_t address, std::uint64_t bytes) { sizes_[address] = bytes; }
  void remove(std::uint64_t address) { sizes_.erase(address); }

  // Any aligned word that lies in an allocation is taken for a pointer into it.
  double bytes_reached_by(const std::vector<std::string_view>& arguments) const {
    std::set<std::uint64_t> reached;
    double bytes = 0;
    for (std::string_view rest : arguments) {
      for (std::uint64_t word = 0; rest.size() >= sizeof word; rest.remove_prefix(sizeof word)) {
        std::memcpy(&word, rest.data(), sizeof word);
        const auto next = sizes_.upper_bound(word);
        if (next == sizes_.begin()) continue;
        const auto [address, size] = *std::prev(next);
        if (word - address < size && reached.insert(address).second)
          bytes += static_cast<double>(size);
      }
    }
    return bytes;
  }

 private:
  std::map<std::uint64_t, std::uint64_t> sizes_;
};

}  // namespace study
