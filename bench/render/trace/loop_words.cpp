#include "bench/render/trace/loop_words.hpp"

#include "bench/analysis/program/trace_caveats.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/short_names.hpp"

namespace study {
namespace {

constexpr std::size_t longest_name = 50;

std::string reason_for(const Loop& loop, const Trace& trace) {
  if (loop.found_by == FoundBy::region)
    return fmt::format("It is the loop of the region '{}'",
                       short_name(trace.context.region, longest_name));
  if (loop.others.empty()) return "It is the only sequence of launches that recurs";
  const Names others = mapped(loop.others, [](const OtherLoop& other) {
    return fmt::format("{} rounds of '{}' in the {} ({})", other.steps,
                       short_name(other.kernel, longest_name), name_of(other.phase),
                       time_text(other.total_us));
  });
  return fmt::format("It is the last loop that does much work; --region can choose another: {}",
                     listed(others, 3));
}

std::string about_loop(const Program& program, const Trace& trace) {
  const std::string subject = subject_of(program, trace);
  if (!program.loop)
    return fmt::format(
        "No time loop was found in {}, so it is judged from its first kernel to its last{}.",
        subject, trace.context.region.empty() ? "" : ", within the region if it has that");
  const Loop& loop = *program.loop;
  return fmt::format(
      "The time loop of {} has {} of {}, each starting with '{}'{}{}. {}.", subject,
      counted(loop.steps, "step"), time_text(loop.step_us), short_name(loop.kernel, longest_name),
      loop.set_aside > 0 ? fmt::format(", without {} that took far longer", loop.set_aside) : "",
      loop.was_stopped ? "; --steps ended the program there" : "", reason_for(loop, trace));
}

std::string with_interval(const Ratio& ratio) {
  return fmt::format("{:.3f} ({} {})", ratio.value, ratio.interval ? "95% interval" : "an interval",
                     interval_text(ratio));
}

}  // namespace

Lines loop_lines(const Trace& trace) {
  Lines lines;
  for (const Program& program : trace.programs) {
    if (!program.phases.empty()) lines.lines.push_back(about_loop(program, trace));
  }
  const auto has_only_totals = [](const Program& each) {
    return each.phases.empty() && !each.work.kernels.empty();
  };
  if (std::ranges::any_of(trace.programs, has_only_totals))
    lines.lines.emplace_back(
        "This trace holds no time loop, so its figures are those of the whole run.");
  return lines;
}

Lines round_lines(const Program& program) {
  if (program.wall_samples.empty()) return {};
  const auto time_of = [](const Samples& samples) {
    const Ratio time = median_estimate(samples);
    return time_text(time.value) +
           (time.interval ? fmt::format(" (95% interval {} to {})", time_text(time.interval->low),
                                        time_text(time.interval->high))
                          : "");
  };
  const std::string loop =
      program.loop_samples.empty()
          ? ""
          : fmt::format("{} takes {}, and ",
                        program.loop ? "the time loop" : "the first kernel to the last",
                        time_of(program.loop_samples));
  return {{fmt::format("In {}, {}the whole run takes {}.",
                       counted(std::ssize(program.wall_samples), "untraced round"), loop,
                       time_of(program.wall_samples))}};
}

Lines verdict_lines(const Trace& trace, const TraceVerdict& verdict) {
  const auto& both = trace.programs;
  const auto rounds =
      static_cast<Index>(std::min(both[0].wall_samples.size(), both[1].wall_samples.size()));
  Lines lines{{fmt::format("Kokkos / native: {} {}, from {}: {}.", with_interval(verdict.ratio),
                           verdict.judged == Judged::loop      ? "in the time loop"
                           : verdict.judged == Judged::kernels ? "from the first kernel to the last"
                                                               : "over the whole run",
                           counted(rounds, "untraced round"),
                           verdict_text(verdict.ratio, trace.context.margin_percent))}};
  const auto rest_text = [](const Program& each) {
    return time_text(std::max(0.0, each.run_us() - median(each.loop_samples)));
  };
  if (verdict.judged != Judged::whole_run)
    lines.lines.push_back(
        fmt::format("The whole run: {:.3f}, with {} of start-up and ending in the native version "
                    "and {} in the Kokkos one.",
                    verdict.whole_run.value, rest_text(both[0]), rest_text(both[1])));
  lines.lines.emplace_back(
      "The programs' answers were not verified; check that both solve the same problem.");
  return lines;
}

}  // namespace study
