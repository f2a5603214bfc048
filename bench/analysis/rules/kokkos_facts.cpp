#include "bench/analysis/rules/kokkos_facts.hpp"

#include <cstdlib>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {

// The numbers are those of pull requests at github.com/kokkos/kokkos.
const std::vector<KokkosFacts>& kokkos_versions() {
  static const std::vector<KokkosFacts> table{
      // since, wide tiles, memory traits, launches without waiting, shared bytes
      {"4.0", false, true, false, 48 << 10},
      {"5.0", false, false, true, 48 << 10},  // mdspan Views (7427), __grid_constant__ (8529)
      {"5.1", true, false, true, 48 << 10},   // the new MDRange loop (8638) and its tiles (8731)
      {"5.2", true, false, true,
       64 << 10}};  // all that a GPU has (9012), of which Turing's is least
  return table;
}

const KokkosFacts& facts_of(const std::string& version) {
  const auto numbers = version_numbers(version);
  const KokkosFacts* facts = &kokkos_versions().front();
  const bool is_readable = numbers.size() >= 2 && numbers[0] > 0;
  for (const KokkosFacts& each : kokkos_versions()) {
    if (!is_readable || numbers >= version_numbers(each.since)) facts = &each;
  }
  return *facts;
}

std::string first_version_with(bool KokkosFacts::*fact) {
  return std::ranges::find(kokkos_versions(), true, fact)->since;
}

std::vector<long> version_numbers(const std::string& version) {
  return mapped(split(version, "."),
                [](const std::string& part) { return std::strtol(part.c_str(), nullptr, 10); });
}

}  // namespace study
