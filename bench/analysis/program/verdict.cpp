#include "bench/analysis/program/verdict.hpp"

#include "bench/analysis/program/findings.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// From so many steps on, one more changes a loop's time by less than a gate's usual limit.
constexpr Index steps_that_hide_one = 20;
// A kernel with this share of a loop's kernel time is part of the work, and no detail of a port.
constexpr double large_share = 0.1;

std::vector<GapPart> parts_of_the_gap(const Program& native, const Program& kokkos,
                                      double kokkos_factor, bool with_start_up) {
  std::vector<GapPart> parts;
  const auto add = [&](const char* name, const auto& time_in) {
    parts.push_back({name, time_in(native), kokkos_factor * time_in(kokkos)});
  };
  for (const auto& [name, part] : {std::pair{"kernels", &ClockParts::kernel_us},
                                   {"transfers", &ClockParts::transfer_us},
                                   {"MPI", &ClockParts::mpi_us},
                                   {"idle", &ClockParts::other_idle_us},
                                   {"slowest rank", &ClockParts::lag_us}}) {
    const auto time_in = [part = part](const Program& each) { return each.clock_parts().*part; };
    const bool is_of_ranks = part == &ClockParts::mpi_us || part == &ClockParts::lag_us;
    if (!is_of_ranks || time_in(native) + time_in(kokkos) > 0) add(name, time_in);
  }
  const auto start_up_us = [&](const Program& each) {
    return with_start_up ? each.startup_us() : 0;
  };
  if (with_start_up) add("start-up", start_up_us);
  // Shown, and not spread over the others, since no measurement says where it belongs.
  add("tracing and noise",
      [&](const Program& each) { return each.run_us() - each.working_us() - start_up_us(each); });
  return parts;
}

Index launches_of(const Names& names, const Program& program) {
  Index sum = 0;
  for (const Kernel& kernel : program.work.kernels)
    sum += contains(names, kernel.name) ? kernel.launches : 0;
  return sum;
}

// The first that the pairs show, or nothing.
std::string difference_in_kernels(const Program& native, const Program& kokkos,
                                  const std::vector<KernelPair>& pairs) {
  const auto share = [](double time_us, const Program& of) {
    return time_us / std::max(1.0, of.on_the_clock(of.work.activity.kernel_us));
  };
  const auto per_step = [](const Names& names, const Program& of) {
    return static_cast<double>(launches_of(names, of)) /
           static_cast<double>(of.loop ? of.loop->steps : 1);
  };
  // Work without a partner may have been renamed or fused, if the other version has some too.
  double native_alone = 0;
  double kokkos_alone = 0;
  for (const KernelPair& pair : pairs) {
    native_alone += pair.kokkos_us > 0 ? 0 : pair.native_us;
    kokkos_alone += pair.native_us > 0 ? 0 : pair.kokkos_us;
  }
  const bool differ_in_structure = native_alone > 0 && kokkos_alone > 0;
  for (const KernelPair& pair : pairs) {
    const double largest = std::max(share(pair.native_us, native), share(pair.kokkos_us, kokkos));
    if (largest < large_share) continue;
    const double factor = per_step(pair.kokkos, kokkos) / per_step(pair.native, native);
    const bool is_in_both = pair.native_us > 0 && pair.kokkos_us > 0;
    if (is_in_both && pair.has_equal_names && std::max(factor, 1 / factor) > same_launches_within)
      return fmt::format("'{}' ran {} times in the Kokkos version and {} in the native one",
                         shortened(pair.kokkos.front(), 80), launches_of(pair.kokkos, kokkos),
                         launches_of(pair.native, native));
    // A port may well do without a short kernel, such as the second pass of a reduction.
    const auto launches =
        static_cast<double>(launches_of(pair.kokkos, kokkos) + launches_of(pair.native, native));
    const bool is_short = pair.native_us + pair.kokkos_us < shortest_shaped_launch_us * launches;
    if (!is_in_both && !differ_in_structure && !is_short)
      return fmt::format("only the {} version runs '{}', which takes {} of its kernels' time",
                         pair.kokkos_us > 0 ? "Kokkos" : "native",
                         shortened((pair.kokkos_us > 0 ? pair.kokkos : pair.native).front(), 80),
                         percent_text(largest));
  }
  return "";
}

// The longest loop that was passed over although it is longer, and has rounds enough for steps.
const OtherLoop* rival_loop(const Program& program) {
  if (!program.loop || program.loop->found_by == FoundBy::region) return nullptr;
  const Loop& chosen = *program.loop;
  const OtherLoop* rival = nullptr;
  for (const OtherLoop& other : chosen.others) {
    if (has_enough_steps(other.steps, chosen.steps) &&
        other.total_us > (rival == nullptr ? chosen.total_us : rival->total_us))
      rival = &other;
  }
  return rival;
}

}  // namespace

bool have_the_same_steps(const Loop& one, const Loop& other) {
  const Index warm_up = std::min(one.steps, other.steps) >= steps_that_hide_one ? 1 : 0;
  const auto reaches = [&](const Loop& fewer, const Loop& more) {
    return fewer.steps + fewer.set_aside + warm_up >= more.steps;
  };
  return reaches(one, other) && reaches(other, one);
}

double steps_factor(const Program& first, const Program& second) {
  if (!first.loop || !second.loop || !have_the_same_steps(*first.loop, *second.loop)) return 1;
  return static_cast<double>(first.loop->steps) / static_cast<double>(second.loop->steps);
}

Caveats doubts_of_the_work(const Trace& trace, const std::vector<KernelPair>& pairs) {
  const Program& native = trace.programs.front();
  const Program& kokkos = trace.programs.back();
  if (!trace.complete || native.phases.empty() || kokkos.phases.empty()) return {};
  if (!native.wall_samples.empty() && (native.loop_samples.empty() || kokkos.loop_samples.empty()))
    return {{Doubt::incomplete,
             "not every round reached the launches at which its loop is timed, so the ratio is "
             "that of the whole runs"}};
  std::string evidence;
  if (native.loop.has_value() != kokkos.loop.has_value()) {
    evidence =
        fmt::format("only the {} version has a time loop", native.loop ? "native" : "Kokkos");
  } else if (native.loop && kokkos.loop && !have_the_same_steps(*native.loop, *kokkos.loop)) {
    evidence = fmt::format("the native version ran {} and the Kokkos one {}",
                           counted(native.loop->steps, "step"), kokkos.loop->steps);
  } else {
    evidence = difference_in_kernels(narrowed_to(PhaseKind::loop, native),
                                     narrowed_to(PhaseKind::loop, kokkos), pairs);
  }
  return evidence.empty() ? Caveats{} : Caveats{{Doubt::different_work, evidence}};
}

Caveats doubts_of_the_loop(const Trace& trace, const TraceVerdict& verdict) {
  // The other loop's times are those of one traced run, and so are less sure than the verdict.
  constexpr double least_difference = 1.1;
  const OtherLoop* native = rival_loop(trace.programs.front());
  const OtherLoop* kokkos = rival_loop(trace.programs.back());
  if (native == nullptr || kokkos == nullptr || verdict.judged != Judged::loop) return {};
  const double ratio = kokkos->total_us / native->total_us;
  if (std::max(ratio / verdict.ratio.value, verdict.ratio.value / ratio) < least_difference)
    return {};
  return {{Doubt::other_loop,
           fmt::format("the {} rounds of '{}' take longer than the loop that was judged, and their "
                       "ratio is {}; if they are the time loop, choose them with --region, or run "
                       "more of them",
                       kokkos->steps, shortened(kokkos->kernel, 80), ratio_text(ratio))}};
}

std::optional<TraceVerdict> verdict_of(const Trace& trace) {
  Program native = trace.programs.front();
  Program kokkos = trace.programs.back();
  if (native.exit != 0 || kokkos.exit != 0 || native.wall_samples.empty() ||
      kokkos.wall_samples.empty())
    return std::nullopt;
  const Ratio whole_run = ratio_of_medians(kokkos.wall_samples, native.wall_samples);
  const auto was_timed = [](const Program& each) {
    return !each.loop_samples.empty() && !each.phases.empty();
  };
  Judged judged = Judged::whole_run;
  double factor = 1;
  if (was_timed(native) && was_timed(kokkos)) {
    judged = native.loop || kokkos.loop ? Judged::loop : Judged::kernels;
    factor = steps_factor(native, kokkos);
    native = narrowed_to(PhaseKind::loop, native);
    kokkos = narrowed_to(PhaseKind::loop, kokkos);
  }
  const Ratio ratio = ratio_of_medians(
      mapped(kokkos.wall_samples, [&](double us) { return factor * us; }), native.wall_samples);
  TraceVerdict verdict{ratio,           name_of(judge(ratio, trace.context.margin_percent)),
                       native.run_us(), factor * kokkos.run_us(),
                       judged,          whole_run};
  if (trace.complete && !native.work.kernels.empty() && !kokkos.work.kernels.empty())
    verdict.parts = parts_of_the_gap(native, kokkos, factor, judged == Judged::whole_run);
  return verdict;
}

}  // namespace study
