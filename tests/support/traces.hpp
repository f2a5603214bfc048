// Traces for tests: made up, recorded on an H100, or made here by the program.
#pragma once

#include <nlohmann/json.hpp>

#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/base/lists.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/trace/trace_joining.hpp"
#include "tests/support/shell.hpp"

namespace study::test {

inline Kernel gpu_kernel(const std::string& name, Index launches, double total_us) {
  return {.name = name, .on_gpu = true, .launches = launches, .total_us = total_us};
}

// One process on a GPU like the H100, with a second of start-up.
inline Program program_of(const std::vector<Kernel>& kernels,
                          const std::vector<Operation>& operations = {},
                          const std::string& kokkos_version = "5.0.2") {
  Process process{.complete = true,
                  .gpu = {"GPU", 132, 2048, 2000, 3000, 5e7, 64, 6e4, 3e4},
                  .kokkos_version = kokkos_version,
                  .work = {{}, kernels, operations}};
  for (const Kernel& kernel : kernels) process.work.activity.kernel_us += kernel.total_us;
  for (const Operation& operation : operations) process.work.activity.idle_us += operation.idle_us;
  Program program{.role = kokkos_version.empty() ? Role::native : Role::kokkos,
                  .processes = {process}};
  sum_processes(program);
  program.traced_wall_us = program.working_us() + 1e6;
  return program;
}

// The program's work as a time loop of so many steps, after a set-up.
inline Program with_loop(Program program, Index steps, double set_up_us = 1e6,
                         const TracedWork& set_up = {}) {
  Process& process = program.processes.at(0);
  const double total_us = process.work.activity.working_us();
  process.loop = Loop{.steps = steps, .total_us = total_us, .kernel = "step"};
  process.phases = {{PhaseKind::set_up, set_up_us, set_up},
                    {PhaseKind::loop, total_us, process.work}};
  sum_processes(program);
  program.traced_wall_us = set_up_us + total_us;
  return program;
}

struct RankTimes {
  double flux_us;
  double mpi_us = 0;
};

// Ranks with a loop of 100 steps, a kernel that is the same in all, and a wait for messages.
inline Program ranks_of(const std::vector<RankTimes>& ranks) {
  Program all{.role = Role::kokkos};
  for (const auto [flux_us, mpi_us] : ranks) {
    Program own = program_of({gpu_kernel("flux", 100, flux_us), gpu_kernel("pack", 100, 1e5)},
                             {{.kind = OperationKind::mpi,
                               .name = "MPI_Waitall",
                               .region = "halo",
                               .after = "pack",
                               .count = 100,
                               .repeats = 99,
                               .idle_us = mpi_us}});
    own.processes[0].work.activity.mpi_us = mpi_us;
    own.processes[0].rank = static_cast<int>(all.processes.size());
    own.processes[0].ranks = static_cast<int>(ranks.size());
    all.processes.push_back(with_loop(own, 100).processes[0]);
  }
  sum_processes(all);
  all.traced_wall_us = 1e6 + all.working_us();
  return all;
}

inline TraceAnalysis analysis_of(const std::vector<Program>& programs) {
  return analyse({"made-up.json", {.complete = true, .programs = programs}});
}

inline TraceAnalysis recorded(const std::string& path) {
  return analyse({path, std::get<Trace>(read_saved(STUDY_SOURCE "/" + path + ".json"))});
}

// Of the Kokkos version, or of the only one.
inline std::vector<FindingText> findings_in(const TraceAnalysis& analysis) {
  return findings_in_words(analysis, analysis.trace.programs.back());
}
// Without what is only unexplained, as much is in a trace that has no machine code or counters.
inline std::vector<FindingText> faults_among(const std::vector<FindingText>& findings) {
  return all_where(findings, [](const FindingText& each) { return each.id != "unexplained"; });
}
inline Names fault_ids_of(const TraceAnalysis& analysis) {
  return mapped(faults_among(findings_in(analysis)), &FindingText::id);
}
inline Names ids_of(const TraceAnalysis& analysis) {
  return mapped(findings_in(analysis), &FindingText::id);
}

// Kokkos on the CPU gets one thread, so that it prints no advice and other tests do not slow it.
class TracingTest : public InFolder {
 protected:
  Finished script(const std::string& text) const {
    return shell("export OMP_NUM_THREADS=1 OMP_PROC_BIND=false PATH=\"$traced:$PATH\"\n" + text);
  }
  Finished trace(const std::string& arguments) const {
    return script("\"$study\" trace --out t.json " + arguments);
  }

  Trace saved(const std::string& name = "t.json") const {
    return std::get<Trace>(parse_saved(read(name)));
  }
  nlohmann::json saved_json(const std::string& name = "t.json") const {
    return nlohmann::json::parse(read(name));
  }

  // By name, without the kernels that Kokkos runs for itself.
  std::map<std::string, Index> launches(const std::string& name = "t.json") const {
    std::map<std::string, Index> counts;
    for (const Kernel& kernel : kernels_by_name(saved(name).programs.back().work)) {
      if (kernel.author != Author::kokkos) counts[kernel.name] = kernel.launches;
    }
    return counts;
  }
};

}  // namespace study::test
