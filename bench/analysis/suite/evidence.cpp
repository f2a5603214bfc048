#include "bench/analysis/suite/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

Names those_among(const std::vector<Difference>& differences, const Names& wanted) {
  return all_where(mapped(differences, &Difference::what),
                   [&](const std::string& what) { return contains(wanted, what); });
}

std::string change_of_shape(const Step& step, const Evidence& evidence, const Rows& rows) {
  const std::string from = policy_kind(*step.from);
  const std::string to = policy_kind(*step.to);
  const bool same_code = step.from->variant == step.to->variant || (!from.empty() && from == to);
  const std::string change =
      from.empty() || to.empty() ? "variant" : fmt::format("policy ({} to {})", from, to);
  if (those_among(evidence.differences, {"block", "grid"}).empty())
    return same_code ? "Both launch the same shape."
                     : fmt::format("Both launch the same shape, and the {} changes.", change);
  if (same_code) return "Only the shape changes.";
  const Row* plain_from = control_of(*step.from, rows);
  const Row* plain_to = control_of(*step.to, rows);
  if (plain_from == nullptr || plain_to == nullptr)
    return fmt::format("The shape and the {} change together.", change);
  const double shape = median_us(*plain_from) / median_us(*plain_to);
  return fmt::format(
      "In a plain kernel the shape alone gives {:.3f}, which leaves {:.3f} to the {}.", shape,
      step.ratio.value / shape, change);
}

// What the step changes by its design.
std::string change_in(const Step& step, const Evidence& evidence, const Rows& rows) {
  switch (step.kind) {
    case StepKind::shape:
      return step.from->launched.empty() || step.to->launched.empty()
                 ? ""
                 : change_of_shape(step, evidence, rows);
    case StepKind::abstraction: return "Only the model changes.";
    case StepKind::verdict: return "";
    case StepKind::policy: return "The same functor, in a plain CUDA kernel.";
    case StepKind::body: return "From Kokkos's functor to CUDA's code, both in plain kernels.";
    case StepKind::body_and_shape:
      return "From Kokkos's functor to CUDA's code and block, both in plain kernels.";
    case StepKind::shape_and_abstraction:
      return "No two rows share an algorithm and a shape, so these change together.";
    default: break;
  }
  if (step.from->variant == step.to->variant) return "The same native kernel, in a better block.";
  const auto about = [](auto* row) { return row->summary.empty() ? row->variant : row->summary; };
  return fmt::format(R"(From "{}" to "{}".)", about(step.from), about(step.to));
}

// Registers and shared memory slow a kernel through its occupancy, so alone they are no hint.
std::string what_is_open(const Step& step, const Evidence& evidence, const Rows& rows) {
  if (step.from->launched.empty() || step.to->launched.empty())
    return "Why is unexplained: the launches of these rows were not recorded.";
  if (step.from->counters && step.to->counters)
    return "Why is unexplained: no counter accounts for half of it.";
  Names hints = those_among(evidence.differences, {"local memory", "occupancy", "launches"});
  if (!has_spills(*main_launch(*step.from)) && !has_spills(*main_launch(*step.to)))
    std::erase(hints, "local memory");
  const bool was_counted =
      std::ranges::any_of(rows, [](const Row* row) { return row->counters.has_value(); });
  return fmt::format("Why is unexplained{}; {}.",
                     hints.empty() ? "" : ", though it may be the " + listed(hints),
                     was_counted ? "these rows could not be counted" : "run with --counters");
}

}  // namespace

Evidence evidence_for(const Step& step, const Rows& rows, const Context& context) {
  Evidence evidence{differences_between(*step.from, *step.to)};
  if (std::abs(step.ratio.value - 1) <= context.margin_percent / 100) {
    evidence.reading = fmt::format("Within the margin of {}.", margin_text(context.margin_percent));
  } else if (!is_real(step.ratio)) {
    evidence.reading = "The rounds cannot tell this from no change; add --rounds.";
  } else {
    evidence.causes = causes_between(*step.from, *step.to, context);
    evidence.is_open = evidence.causes.empty();
    const std::string slower = row_text(step.ratio.value > 1 ? *step.from : *step.to);
    const std::string why = evidence.is_open
                                ? what_is_open(step, evidence, rows)
                                : fmt::format("Cause: {}.", causes_text(evidence.causes, slower));
    evidence.reading = trim(change_in(step, evidence, rows) + " " + why);
  }
  return evidence;
}

}  // namespace study
