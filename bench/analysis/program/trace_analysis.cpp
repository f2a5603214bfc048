#include "bench/analysis/program/trace_analysis.hpp"

#include "bench/analysis/program/kernel_choice.hpp"
#include "bench/analysis/program/pair_gaps.hpp"
#include "bench/analysis/program/pairing.hpp"
#include "bench/analysis/program/trace_caveats.hpp"
#include "bench/analysis/program/verdict.hpp"
#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// All kernels are paired, since those of the set-up help to align the rest. Their times are those
// in the loops, and for as many steps as the native one has.
std::vector<KernelPair> pairs_of(const Trace& trace) {
  const auto& both = trace.programs;
  if (both[0].work.kernels.empty() || both[1].work.kernels.empty()) return {};
  auto pairs = pair_kernels(both[0], both[1], trace.given_pairs);
  if (both[0].phases.empty() || both[1].phases.empty()) return pairs;
  const auto times_in = [](const Program& whole) {
    const Program loop = narrowed_to(PhaseKind::loop, whole);
    std::map<std::string, double> times;
    for (const Kernel& kernel : loop.work.kernels)
      times[kernel.name] += loop.on_the_clock(kernel.total_us);
    return times;
  };
  auto native = times_in(both[0]);
  auto kokkos = times_in(both[1]);
  const double factor = steps_factor(both[0], both[1]);
  for (KernelPair& pair : pairs) {
    pair.native_us = pair.kokkos_us = 0;
    for (const std::string& name : pair.native) pair.native_us += native[name];
    for (const std::string& name : pair.kokkos) pair.kokkos_us += factor * kokkos[name];
  }
  put_largest_gap_first(pairs);
  return pairs;
}

NativeTwins twins_in(const std::vector<KernelPair>& pairs, const Program& native) {
  NativeTwins by_own_name;
  for (const Kernel& kernel : kernels_by_name(native.work)) by_own_name[kernel.name] = kernel;
  NativeTwins twins;
  for (const KernelPair& pair : pairs) {
    if (pair.kokkos.size() == 1 && pair.native.size() == 1 && pair.doubt.empty() &&
        by_own_name.contains(pair.native.front()))
      twins[pair.kokkos.front()] = by_own_name.at(pair.native.front());
  }
  return twins;
}

// A fault within a kernel is the same one only in that kernel's partner.
bool is_same_fault(const Finding& kokkos, const Finding& native,
                   const std::vector<KernelPair>& pairs) {
  if (kokkos.symptom != native.symptom || kokkos.phase != native.phase) return false;
  const bool is_of_a_shape = !kokkos.launch.block.automatic();
  return !is_of_a_shape || std::ranges::any_of(pairs, [&](const KernelPair& pair) {
    return contains(pair.kokkos, kokkos.kernel) && contains(pair.native, native.kernel);
  });
}

// A fault of the time loop that both versions have explains little of the gap, so it goes last.
void put_shared_faults_last(FindingList& findings, const FindingList& native,
                            const std::vector<KernelPair>& pairs) {
  for (Finding& finding : findings) {
    const auto same = std::ranges::find_if(
        native, [&](const Finding& each) { return is_same_fault(finding, each, pairs); });
    if (same == native.end() || !finding.saving_us) continue;
    finding.native_us = same->saving_us.value_or(0);
    finding.in_both_versions = finding.native_us > 0 && 2 * finding.native_us >= finding.saving_us;
  }
  std::ranges::stable_sort(findings, {}, &Finding::in_both_versions);
}

// A fault of the set-up costs a production run little, so it ranks below all those of the loop.
void add_findings_outside_the_loop(RankedFindings& ranked, const Program& program) {
  FindingList outside;
  for (const Phase& phase : program.phases) {
    if (phase.kind == PhaseKind::loop) continue;
    for (Finding finding :
         ranked_findings(narrowed_to(phase.kind, program), program.run_us()).worthwhile) {
      finding.phase = phase.kind;
      // Nobody expects a set-up to keep the GPU busy.
      if (!contains(std::vector{Symptom::checked_build, Symptom::host_work, Symptom::mpi_wait,
                                Symptom::imbalance, Symptom::unexplained},
                    finding.symptom))
        outside.push_back(finding);
    }
  }
  std::ranges::stable_sort(outside, std::greater{}, &Finding::saving_us);
  append(ranked.worthwhile, outside);
}

void derive_kernels(Program& program) {
  const auto derive = [](auto& whole, const Gpu& gpu) {
    std::vector all{&whole.work};
    for (Phase& phase : whole.phases) all.push_back(&phase.work);
    for (TracedWork* work : all) {
      count_chained(*work);
      for (Kernel& kernel : work->kernels) kernel.speed = speed_of(kernel, gpu);
    }
  };
  derive(program, program.main_process().gpu);
  for (Process& process : program.processes) derive(process, process.gpu);
}

}  // namespace

TraceAnalysis analyse(const TraceFile& file) {
  TraceAnalysis analysis{file.name, file.trace, file.kernels};
  Trace& trace = analysis.trace;
  TraceDerived& derived = analysis.derived;
  for (Program& program : trace.programs) derive_kernels(program);
  derived.caveats = trace_caveats(trace);
  analysis.notes = trace_notes(trace);
  if (trace.has_two_versions()) {
    derived.verdict = verdict_of(trace);
    derived.pairs = pairs_of(trace);
    append(derived.caveats, doubts_of_the_work(trace, derived.pairs));
    if (derived.verdict) append(derived.caveats, doubts_of_the_loop(trace, *derived.verdict));
  }
  analysis.listed = trace.programs;
  if (!file.kernels.empty()) keep_kernels(file.kernels, analysis.listed, derived.pairs);
  analysis.judged = mapped(analysis.listed,
                           [](const Program& each) { return narrowed_to(PhaseKind::loop, each); });

  const NativeTwins twins = twins_in(derived.pairs, analysis.judged.front());
  describe_gaps(derived.pairs, analysis.judged.front(), analysis.judged.back());
  for (std::size_t i = 0; i < analysis.judged.size(); ++i) {
    const Program& whole = analysis.listed[i];
    const Program& judged = analysis.judged[i];
    if (whole.processes.empty()) continue;
    RankedFindings ranked =
        ranked_findings(judged, judged.working_us(), i == 1 ? twins : NativeTwins{});
    // The causes of the other kernels' pauses have been left out, and are not unknown.
    std::erase_if(ranked.worthwhile, [&](const Finding& each) {
      return !file.kernels.empty() && each.symptom == Symptom::unexplained && each.kernel.empty();
    });
    for (Finding& finding : ranked.worthwhile) {
      if (!whole.phases.empty()) finding.phase = PhaseKind::loop;
      finding.is_in_a_loop = whole.phases.empty() || whole.loop.has_value();
    }
    if (const auto native = analysis.findings.find(Role::native); native != analysis.findings.end())
      put_shared_faults_last(ranked.worthwhile, native->second.worthwhile, derived.pairs);
    add_findings_outside_the_loop(ranked, whole);
    analysis.findings[whole.role] = std::move(ranked);
  }
  return analysis;
}

}  // namespace study
