#include "bench/results/suite/case.hpp"

#include <fmt/ranges.h>

#include "bench/base/text.hpp"

namespace study {

double points_in(const Extents& size) {
  double points = 1;
  for (const Index extent : size) points *= static_cast<double>(extent);
  return points;
}

std::string size_text(const Extents& size) { return fmt::format("{}", fmt::join(size, "x")); }

Extents sides_of(Block block) {
  Extents sides{block.x, block.y, block.z};
  sides.resize(block.rank());
  return sides;
}

std::string block_text(Block block) {
  return block.automatic() ? "auto" : size_text(sides_of(block));
}

std::string params_text(const Params& params) {
  Names settings;
  for (const auto& [name, value] : params) settings.push_back(fmt::format("{}={}", name, value));
  return join(settings, ", ");
}

std::string case_text(const Case& of) {
  Names parts{fmt::format("{} {} {}", of.kernel, name_of(of.type), size_text(of.size))};
  if (!of.input.empty()) parts.push_back(of.input);
  if (!of.params.empty()) parts.push_back(params_text(of.params));
  if (of.steps > 1) parts.push_back(counted(of.steps, "step"));
  if (of.memory != Memory::device) parts.push_back(name_of(of.memory) + " memory");
  if (of.timer == Timer::wall) parts.emplace_back("wall clock");
  if (of.cache == Cache::warm) parts.emplace_back("warm cache");
  return join(parts, ", ");
}

}  // namespace study
