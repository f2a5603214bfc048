#include "bench/analysis/causes/differences.hpp"

#include <cmath>

#include "bench/analysis/suite/explanation.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Differences = std::vector<Difference>;

Differences of_launches(const Row& from, const Row& to) {
  const KernelLaunch& a = *main_launch(from);
  const KernelLaunch& b = *main_launch(to);
  const auto bytes = [](Index count) { return bytes_text(static_cast<double>(count)); };
  const auto shape = [](Block block) { return block_text(without_unit_sides(block)); };
  return {{"block", shape(a.block), shape(b.block)},
          {"grid", shape(a.grid), shape(b.grid)},
          {"registers", std::to_string(a.registers), std::to_string(b.registers)},
          {"shared memory", bytes(a.shared_bytes), bytes(b.shared_bytes)},
          {"local memory", bytes(a.local_bytes), bytes(b.local_bytes)},
          {"occupancy", percent_text(a.occupancy), percent_text(b.occupancy)},
          {"launches", std::to_string(launch_count(from)), std::to_string(launch_count(to))}};
}

// Counters are never quite equal, so only a clear change is one.
Differences of_counters(const Counters& a, const Counters& b) {
  Differences found;
  const auto add_amount = [&](const char* what, double from, double to, auto text) {
    if (std::abs(from - to) > 0.02 * std::max(from, to))
      found.push_back({what, text(from), text(to)});
  };
  const auto add_share = [&](const char* what, double from, double to) {
    if (std::abs(from - to) > 0.03) found.push_back({what, percent_text(from), percent_text(to)});
  };
  add_amount("instructions", a.instructions, b.instructions, amount_text);
  add_amount("DRAM traffic", a.dram_bytes, b.dram_bytes, bytes_text);
  add_share("L1 hits", a.l1_hit_rate, b.l1_hit_rate);
  add_share("L2 hits", a.l2_hit_rate, b.l2_hit_rate);
  add_share("achieved occupancy", a.achieved_occupancy, b.achieved_occupancy);
  return found;
}

}  // namespace

Differences differences_between(const Row& from, const Row& to) {
  Differences found;
  if (!from.launched.empty() && !to.launched.empty()) found = of_launches(from, to);
  if (from.counters && to.counters) append(found, of_counters(*from.counters, *to.counters));
  std::erase_if(found, [](const Difference& each) { return each.from == each.to; });
  return found;
}

std::string differences_text(const Differences& differences) {
  Names parts;
  for (const auto& [what, from, to] : differences)
    parts.push_back(fmt::format("{} {} -> {}", what, from, to));
  return join(parts, ", ");
}

std::string amount_text(double amount) {
  if (amount >= 1e9) return rounded(amount / 1e9) + " G";
  return amount >= 1e6 ? rounded(amount / 1e6) + " M" : fixed(amount, 0);
}

}  // namespace study
