#include "bench/analysis/suite/explanation.hpp"

#include <algorithm>
#include <cmath>

#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

Step step(StepKind kind, const Row* from, const Row* to) {
  return {kind, from, to, ratio_of_medians(from->samples, to->samples)};
}

Rows timed_rows(const Rows& rows, Impl impl) {
  return all_where(rows, [impl](const Row* row) { return row->impl == impl && row->timed(); });
}

// "TeamPolicy", or empty.
std::string policy_kind(const Row& row) {
  for (const char* kind : {"MDRangePolicy", "RangePolicy", "TeamPolicy"}) {
    if (split(row.policy, ";").front().find(kind) != std::string::npos) return kind;
  }
  return split(row.policy.substr(0, row.policy.find_first_of("<(")), "::").back();
}

bool launch_alike(const Row& a, const Row& b) {
  return main_launch(a) != nullptr && main_launch(b) != nullptr &&
         without_unit_sides(main_launch(a)->block) == without_unit_sides(main_launch(b)->block);
}

// A reduction has no twin in its own policy, so a better tile for it is a step of its own.
const Row* with_better_tile(const Row* written, const Rows& kokkos, double margin_percent) {
  const auto is_tiled = [&](const Row* row) {
    return row->based_on == written->variant && row->twin.empty() && !row->block.automatic() &&
           !policy_kind(*row).empty() && policy_kind(*row) == policy_kind(*written);
  };
  const Row* best = fastest(all_where(kokkos, is_tiled), Impl::kokkos);
  const bool gains =
      best != nullptr && median_us(*written) > (1 + margin_percent / 100) * median_us(*best);
  return gains ? best : nullptr;
}

// From a Kokkos row to the textbook kernel, through rows that change one thing at a time.
std::vector<Step> steps_to_textbook(const Row* written, const Row* textbook, const Rows& kokkos,
                                    const Rows& native) {
  using enum StepKind;
  const Rows twins = all_where(kokkos, [&](auto* row) { return row->twin == textbook->variant; });
  const Row* twin = textbook->block.automatic() ? nullptr : at_block(twins, textbook->block);
  if (written->twin != textbook->variant) {
    if (twin == nullptr) return {step(shape_and_abstraction, written, textbook)};
    return {step(own_algorithm, written, twin), step(abstraction, twin, textbook)};
  }
  if (twin != nullptr ? written->block == twin->block : launch_alike(*written, *textbook))
    return {step(abstraction, written, textbook)};
  // A twin that builds its own policy may have launched the textbook kernel's block.
  if (twin == nullptr)
    twin = first_where(twins, [&](const Row* row) {
      return row->block.automatic() && !row->launched.empty() &&
             launched_block(*row) == launched_block(*textbook);
    });
  if (twin != nullptr) return {step(shape, written, twin), step(abstraction, twin, textbook)};
  // Kokkos was not run in native's shape, but native may have been run in Kokkos's.
  if (const Row* shaped = first_where(of_variant(native, textbook->variant),
                                      [&](const Row* row) { return launch_alike(*row, *written); }))
    return {step(abstraction, written, shaped), step(shape, shaped, textbook)};
  return {step(shape_and_abstraction, written, textbook)};
}

std::vector<Fix> fixes_for(const Row* written, const Row* tiled, const Rows& kokkos,
                           const Row* best_native, double margin_percent) {
  const Rows same_algorithm = all_where(
      kokkos, [&](const Row* row) { return row == tiled || keeps_algorithm_of(*written, *row); });
  std::vector<Fix> fixes;
  const Row* to_beat = written;
  for (const Row* row :
       {tiled, fastest(same_algorithm, Impl::kokkos), fastest(kokkos, Impl::kokkos)}) {
    if (row == nullptr) continue;
    const Ratio lead = ratio_of_medians(to_beat->samples, row->samples);
    if (lead.value <= 1 + margin_percent / 100 || (lead.interval && lead.interval->low <= 1))
      continue;
    const Ratio gain = ratio_of_medians(written->samples, row->samples);
    Fix& fix = fixes.emplace_back(Fix{row, contains(same_algorithm, row), gain, {}});
    if (best_native != nullptr) fix.left = ratio_of_medians(row->samples, best_native->samples);
    to_beat = row;
  }
  return fixes;
}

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

bool keeps_algorithm_of(const Row& first_port, const Row& row) {
  return row.variant == first_port.variant || row.based_on == first_port.variant ||
         (!row.twin.empty() && row.twin == first_port.twin);
}

Explanation explain(const Rows& rows, double margin_percent) {
  const Rows kokkos = timed_rows(rows, Impl::kokkos);
  const Row* written = first_where(kokkos, std::mem_fn(&Row::as_written));
  if (written == nullptr) return {};
  const Rows native = written->backend == Backend::cuda ? timed_on_gpu(rows, Impl::native) : Rows{};
  const Row* best = fastest(native, Impl::native);
  const Row* tiled = with_better_tile(written, kokkos, margin_percent);
  Explanation explanation{.as_written = written,
                          .fixes = fixes_for(written, tiled, kokkos, best, margin_percent)};
  if (best == nullptr) return explanation;
  explanation.whole = step(StepKind::whole, written, best);
  if (const Row* textbook = first_where(native, std::mem_fn(&Row::as_written))) {
    if (tiled != nullptr) explanation.steps.push_back(step(StepKind::shape, written, tiled));
    append(explanation.steps,
           steps_to_textbook(tiled == nullptr ? written : tiled, textbook, kokkos, native));
    if (textbook != best) explanation.steps.push_back(step(StepKind::algorithm, textbook, best));
  }
  return explanation;
}

const Row* fastest_without_feature(const Rows& rows) {
  return fastest(all_where(rows, [](const Row* row) { return row->feature.empty(); }),
                 Impl::native);
}

const Row* control_of(const Row& row, const Rows& rows) {
  if (row.impl != Impl::kokkos) return nullptr;
  return at_block(of_variant(timed_rows(rows, Impl::control), row.variant), row.block);
}

std::vector<Step> parts_of(const Step& whole, const Rows& rows) {
  const Row* control = control_of(*whole.from, rows);
  if (control == nullptr || whole.to->impl != Impl::native) return {};
  const StepKind rest =
      whole.kind == StepKind::abstraction ? StepKind::body : StepKind::body_and_shape;
  return {step(StepKind::policy, whole.from, control), step(rest, control, whole.to)};
}

std::vector<Step> small_changes(const Rows& rows) {
  const Rows kokkos = timed_rows(rows, Impl::kokkos);
  std::vector<Step> changes;
  for (const Rows& variant : grouped(kokkos, std::mem_fn(&Row::variant))) {
    const Row* changed = fastest(variant, Impl::kokkos);
    const Rows bases = of_variant(kokkos, changed->based_on);
    if (bases.empty()) continue;
    const Row* at_its_block = at_block(bases, changed->block);
    changes.push_back(step(StepKind::small_change,
                           at_its_block ? at_its_block : fastest(bases, Impl::kokkos), changed));
  }
  return changes;
}

std::string policy_line(const Row& row) {
  const KernelLaunch* launch = main_launch(row);
  const Block block = row.block.automatic() && launch != nullptr ? launch->block : row.block;
  std::string line = row.policy;
  for (const auto& [name, value] : {std::pair{"{x}", Index{block.x}},
                                    {"{y}", block.y},
                                    {"{z}", block.z},
                                    {"{threads}", block.threads()}})
    line = replaced(line, name, block.automatic() ? "Kokkos::AUTO" : std::to_string(value));
  return line;
}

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
