#include "bench/analysis/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

std::vector<Difference> differences_between(const Row& from, const Row& to) {
  const KernelLaunch& a = *main_launch(from);
  const KernelLaunch& b = *main_launch(to);
  const auto bytes = [](Index count) { return bytes_text(static_cast<double>(count)); };
  std::vector<Difference> found{
      {"block", block_text(squeezed(a.block)), block_text(squeezed(b.block))},
      {"grid", block_text(squeezed(a.grid)), block_text(squeezed(b.grid))},
      {"registers", fmt::format("{}", a.registers), fmt::format("{}", b.registers)},
      {"shared memory", bytes(a.shared_bytes), bytes(b.shared_bytes)},
      {"local memory", bytes(a.local_bytes), bytes(b.local_bytes)},
      {"occupancy", percent_text(a.occupancy), percent_text(b.occupancy)},
      {"launches", fmt::format("{}", launch_count(from)), fmt::format("{}", launch_count(to))}};
  std::erase_if(found, [](const Difference& each) { return each.from == each.to; });
  return found;
}

// "TeamPolicy", or empty.
std::string policy_kind(const Row& row) {
  return split(row.policy.substr(0, row.policy.find_first_of("<(")), "::").back();
}

Names those_among(const std::vector<Difference>& differences, const Names& wanted) {
  Names found;
  for (const auto& each : differences) {
    if (contains(wanted, each.what)) found.push_back(each.what);
  }
  return found;
}

std::string shape_reading(const Step& step, const std::vector<Difference>& differences) {
  const std::string from = policy_kind(*step.from);
  const std::string to = policy_kind(*step.to);
  const bool same_code = step.from->variant == step.to->variant || (!from.empty() && from == to);
  const std::string change =
      from.empty() || to.empty() ? "variant" : fmt::format("policy ({} to {})", from, to);
  if (those_among(differences, {"block", "grid"}).empty()) {
    return fmt::format("Unexplained: both launch the same shape{}",
                       same_code ? "." : "; the " + change + " changes.");
  }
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

}  // namespace

Block squeezed(Block block) {
  std::array sides{block.x, block.y, block.z};
  std::stable_partition(sides.begin(), sides.end(), [](int side) { return side != 1; });
  return {sides[0], sides[1], sides[2]};
}

Evidence evidence_for(const Step& step, double margin_percent) {
  const bool recorded = !step.from->launched.empty() && !step.to->launched.empty();
  Evidence evidence;
  if (recorded) evidence.differences = differences_between(*step.from, *step.to);

  if (std::abs(step.ratio.value - 1) <= margin_percent / 100) {
    evidence.reading = fmt::format("Within the {:g}% margin.", margin_percent);
  } else if (!is_real(step.ratio)) {
    evidence.reading = "The rounds cannot tell this from no change; add --rounds.";
  } else if (step.kind == StepKind::algorithm) {
    const auto about = [](const Row& row) {
      return row.summary.empty() ? row.variant : row.summary;
    };
    evidence.reading =
        step.from->variant == step.to->variant
            ? "The same native kernel, in a better block."
            : fmt::format("From \"{}\" to \"{}\".", about(*step.from), about(*step.to));
  } else if (step.kind == StepKind::shape_and_abstraction || !recorded) {
    evidence.reading = recorded ? "Unexplained: no two rows share an algorithm and a shape, so "
                                  "these cannot be told apart."
                                : "Unexplained: the launches of these rows were not recorded.";
  } else if (step.kind == StepKind::shape) {
    evidence.reading = shape_reading(step, evidence.differences);
  } else {
    evidence.reading = abstraction_reading(step, evidence.differences);
  }
  return evidence;
}

}  // namespace study
