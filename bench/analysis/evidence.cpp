// What the records of two rows show about a step, and what they leave open.
#include <algorithm>
#include <cmath>

#include "bench/analysis/explanation.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

bool has_launches(const Step& step) {
  return !step.from->launched.empty() && !step.to->launched.empty();
}

std::vector<Difference> differences_between(const Row& from, const Row& to) {
  const KernelLaunch& a = *main_launch(from);
  const KernelLaunch& b = *main_launch(to);
  const auto bytes = [](Index count) { return bytes_text(static_cast<double>(count)); };
  const auto shape = [](Block block) { return block_text(without_unit_sides(block)); };
  std::vector<Difference> found{
      {"block", shape(a.block), shape(b.block)},
      {"grid", shape(a.grid), shape(b.grid)},
      {"registers", std::to_string(a.registers), std::to_string(b.registers)},
      {"shared memory", bytes(a.shared_bytes), bytes(b.shared_bytes)},
      {"local memory", bytes(a.local_bytes), bytes(b.local_bytes)},
      {"occupancy", percent_text(a.occupancy), percent_text(b.occupancy)},
      {"launches", std::to_string(launch_count(from)), std::to_string(launch_count(to))}};
  std::erase_if(found, [](const Difference& each) { return each.from == each.to; });
  return found;
}

// "TeamPolicy", or empty.
std::string policy_kind(const Row& row) {
  return split(row.policy.substr(0, row.policy.find_first_of("<(")), "::").back();
}

Names those_among(const std::vector<Difference>& differences, const Names& wanted) {
  return all_where(mapped(differences, &Difference::what),
                   [&](const std::string& what) { return contains(wanted, what); });
}

std::string shape_reading(const Step& step, const std::vector<Difference>& differences) {
  const std::string from = policy_kind(*step.from);
  const std::string to = policy_kind(*step.to);
  const bool same_code = step.from->variant == step.to->variant || (!from.empty() && from == to);
  const std::string change =
      from.empty() || to.empty() ? "variant" : fmt::format("policy ({} to {})", from, to);
  if (those_among(differences, {"block", "grid"}).empty())
    return same_code
               ? "Unexplained: both launch the same shape."
               : fmt::format("Unexplained: both launch the same shape; the {} changes.", change);
  if (same_code) return "Only the shape changes.";
  return fmt::format("The shape and the {} change together; the share of each is unexplained.",
                     change);
}

// Registers and shared memory slow a kernel through its occupancy, so alone they show no cause.
std::string abstraction_reading(const Step& step, const std::vector<Difference>& differences) {
  Names suspects = those_among(differences, {"block", "local memory", "occupancy", "launches"});
  if (!spills(*main_launch(*step.from)) && !spills(*main_launch(*step.to)))
    std::erase(suspects, "local memory");
  if (suspects.empty()) {
    return "The model changes, and why that matters is unexplained: the launches are as many, and "
           "the main kernel has the same block, occupancy and spills.";
  }
  return fmt::format(
      "The model changes, and with it the {}; how much of the step that causes is unexplained.",
      listed(suspects));
}

std::string reading_of(const Step& step, const std::vector<Difference>& differences,
                       double margin) {
  if (std::abs(step.ratio.value - 1) <= margin / 100)
    return fmt::format("Within the {:g}% margin.", margin);
  if (!is_real(step.ratio)) return "The rounds cannot tell this from no change; add --rounds.";
  if (step.kind == StepKind::algorithm) {
    if (step.from->variant == step.to->variant) return "The same native kernel, in a better block.";
    const auto about = [](auto* row) { return row->summary.empty() ? row->variant : row->summary; };
    return fmt::format(R"(From "{}" to "{}".)", about(step.from), about(step.to));
  }
  if (!has_launches(step)) return "Unexplained: the launches of these rows were not recorded.";
  if (step.kind == StepKind::shape) return shape_reading(step, differences);
  if (step.kind == StepKind::abstraction) return abstraction_reading(step, differences);
  return "Unexplained: no two rows share an algorithm and a shape, so these cannot be told apart.";
}

}  // namespace

Block without_unit_sides(Block block) {
  std::array sides{block.x, block.y, block.z};
  std::ranges::stable_partition(sides, [](int side) { return side != 1; });
  return {sides[0], sides[1], sides[2]};
}

Evidence evidence_for(const Step& step, double margin_percent) {
  Evidence evidence;
  if (has_launches(step)) evidence.differences = differences_between(*step.from, *step.to);
  evidence.reading = reading_of(step, evidence.differences, margin_percent);
  return evidence;
}

}  // namespace study
