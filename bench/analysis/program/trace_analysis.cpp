#include "bench/analysis/program/trace_analysis.hpp"

#include "bench/analysis/program/pairing.hpp"
#include "bench/analysis/program/trace_caveats.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

std::vector<GapPart> parts_of_the_gap(const Program& native, const Program& kokkos) {
  std::vector<GapPart> parts;
  const auto add = [&](const char* name, const auto& time_in) {
    parts.push_back({name, time_in(native), time_in(kokkos)});
  };
  for (const auto& [name, part] : {std::pair{"kernels", &Activity::kernel_us},
                                   {"transfers", &Activity::transfer_us},
                                   {"idle", &Activity::idle_us}})
    add(name,
        [part = part](const Program& each) { return each.on_the_clock(each.work.activity.*part); });
  add("start-up", [](const Program& each) { return each.startup_us(); });
  // Shown, and not spread over the others, since no measurement says where it belongs.
  add("tracing and noise",
      [](const Program& each) { return each.run_us() - each.working_us() - each.startup_us(); });
  return parts;
}

bool was_traced(const Program& program) { return !program.work.kernels.empty(); }

std::optional<TraceVerdict> verdict_of(const Trace& trace) {
  const Program& native = trace.programs.front();
  const Program& kokkos = trace.programs.back();
  if (native.exit != 0 || kokkos.exit != 0 || native.wall_samples.empty() ||
      kokkos.wall_samples.empty())
    return std::nullopt;
  const Ratio ratio = ratio_of_medians(kokkos.wall_samples, native.wall_samples);
  TraceVerdict verdict{ratio, name_of(judge(ratio, trace.context.margin_percent)), native.run_us(),
                       kokkos.run_us()};
  if (trace.complete && was_traced(native) && was_traced(kokkos))
    verdict.parts = parts_of_the_gap(native, kokkos);
  return verdict;
}

NativeTwins twins_in(const std::vector<KernelPair>& pairs, const Program& native) {
  NativeTwins by_own_name;
  for (const Kernel& kernel : kernels_by_name(native.work)) by_own_name[kernel.name] = kernel;
  NativeTwins twins;
  for (const KernelPair& pair : pairs) {
    if (pair.kokkos.size() == 1 && pair.native.size() == 1 && pair.doubt.empty())
      twins[pair.kokkos.front()] = by_own_name.at(pair.native.front());
  }
  return twins;
}

// A fault of the time loop that both versions have explains little of the gap, so it goes last.
void put_shared_faults_last(FindingList& findings, const FindingList& native) {
  for (Finding& finding : findings) {
    const auto same = std::ranges::find(native, finding.symptom, &Finding::symptom);
    const bool is_of_a_shape = !finding.launch.block.automatic();
    if (same == native.end() || is_of_a_shape) continue;
    finding.native_us = same->saving_us.value_or(0);
    finding.in_both_versions = finding.native_us > 0 && 2 * finding.native_us >= finding.saving_us;
  }
  std::ranges::stable_sort(findings, {}, &Finding::in_both_versions);
}

}  // namespace

TraceAnalysis analyse(const TraceFile& file) {
  TraceAnalysis analysis{file.name, file.trace};
  Trace& trace = analysis.trace;
  TraceDerived& derived = analysis.derived;
  for (Program& program : trace.programs) {
    count_chained(program.work);
    for (Process& process : program.processes) count_chained(process.work);
  }
  derived.caveats = trace_caveats(trace);
  analysis.notes = trace_notes(trace);
  if (trace.has_two_versions()) {
    derived.verdict = verdict_of(trace);
    if (was_traced(trace.programs[0]) && was_traced(trace.programs[1]))
      derived.pairs = pair_kernels(trace.programs[0], trace.programs[1], trace.given_pairs);
  }
  const NativeTwins twins = twins_in(derived.pairs, trace.programs.front());
  for (const Program& program : trace.programs) {
    if (program.processes.empty()) continue;
    RankedFindings ranked =
        ranked_findings(program, program.role == Role::kokkos ? twins : NativeTwins{});
    if (const auto native = analysis.findings.find(Role::native); native != analysis.findings.end())
      put_shared_faults_last(ranked.worthwhile, native->second.worthwhile);
    analysis.findings[program.role] = std::move(ranked);
  }
  return analysis;
}

}  // namespace study
