// Applies the rules on a launch's shape to a program's kernels, and estimates what each fix saves.
#include <algorithm>
#include <utility>

#include "bench/analysis/program/findings.hpp"
#include "bench/analysis/rules/launch_rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

constexpr double share_of_peak_that_kernels_reach = 0.85;
// A GPU starts about one block in each clock cycle.
constexpr double most_cycles_a_block_when_starts_limit = 1.5;
// What the suite's launch workload measures, untraced.
constexpr double saved_by_fusing_a_launch_us = 4;

double launch_us(const TracedShape& shape) {
  return shape.total_us / static_cast<double>(std::max<Index>(1, shape.launch.count));
}

// The time to move each of the kernel's arrays once. A kernel that beats it touches only a part of
// them, or finds them in the cache, and then nothing is known.
std::optional<double> memory_floor_us(const TracedShape& shape, const TracedGpu& gpu) {
  const double floor =
      shape.reached_bytes / (share_of_peak_that_kernels_reach * gpu.peak_gbps * 1e3);
  if (!(floor > 0) || floor > 1.1 * launch_us(shape)) return std::nullopt;
  return std::min(floor, launch_us(shape));
}

std::vector<Diagnosis> diagnose(const TracedKernel& kernel, const TracedShape& shape,
                                const Process& process) {
  if (launch_us(shape) < shortest_shaped_launch_us) return {};
  const bool is_near_the_floor = memory_floor_us(shape, process.gpu) >= 0.6 * launch_us(shape);
  const LaunchSetting setting{process.gpu.multiprocessors, process.gpu.resident_threads,
                              process.kokkos_version, kernel.policy == PolicyKind::mdrange,
                              is_near_the_floor};
  const auto matters = [&](const Diagnosis& each) {
    constexpr Index warp = 32;
    const Index threads = shape.launch.block.threads();
    if (each.symptom == Symptom::partial_warp && 4 * threads > 3 * round_up(threads, warp))
      return false;
    return !is_near_the_floor || each.symptom == Symptom::small_tile;
  };
  return all_where(diagnose_launch(shape.launch, setting), matters);
}

// By how many times the fix would speed the kernel up if memory set no limit.
std::optional<double> gain_of(Symptom symptom, const TracedShape& shape, const Process& process) {
  const auto threads = static_cast<double>(shape.launch.block.threads());
  if (symptom == Symptom::narrow_reduction) {
    const double held = 1.0 * process.gpu.multiprocessors * process.gpu.resident_threads;
    const auto working = static_cast<double>(working_threads(shape.launch, process.kokkos_version));
    return std::max(1.0, std::min(held, 512.0 * 512) / working);
  }
  const double cycles_a_block =
      launch_us(shape) * process.gpu.clock_mhz / static_cast<double>(shape.launch.grid.threads());
  if (symptom == Symptom::small_tile && cycles_a_block <= most_cycles_a_block_when_starts_limit)
    return 256 / threads;
  return std::nullopt;
}

// A kernel's launches that show one symptom.
struct Affected {
  Diagnosis diagnosis;
  std::string kernel;
  Index launches = 0;
  double total_us = 0;
  std::optional<double> saving_us{};
  std::string basis{};
};

void estimate_from_shape(Affected& found, const TracedShape& shape, const Process& process) {
  const auto gain = gain_of(found.diagnosis.symptom, shape, process);
  const auto floor = memory_floor_us(shape, process.gpu);
  if (!gain || !floor) return;
  const double after_us = std::max(*floor, launch_us(shape) / *gain);
  found.saving_us =
      found.saving_us.value_or(0) + shape.total_us * (1 - after_us / launch_us(shape));
  found.basis = fmt::format(
      "{}, until moving its arrays once at {} of the memory's peak speed sets the limit",
      found.diagnosis.symptom == Symptom::small_tile
          ? "a kernel that waits for its blocks to start speeds up as they become fewer"
          : "the kernel speeds up with the threads that have work",
      percent_text(share_of_peak_that_kernels_reach));
}

void estimate_from_twin(Affected& found, const TracedKernel& kernel, const TracedKernel& twin,
                        const Process& process) {
  for (const TracedShape& shape : twin.shapes) {
    if (contains(mapped(diagnose(twin, shape, process), &Diagnosis::symptom),
                 found.diagnosis.symptom))
      return;
  }
  if (!(kernel.total_us > 0)) return;
  const double saving_us = std::max(0.0, found.total_us * (1 - twin.total_us / kernel.total_us));
  // A measurement beats the model, but a twin that is no faster must have a fault of its own.
  if (saving_us <= 0 && found.saving_us) return;
  found.saving_us = saving_us;
  found.basis = "the kernel takes as long as its CUDA twin";
}

std::vector<Affected> affected_launches(const TracedKernel& kernel, const Process& process,
                                        const NativeTwins& twins) {
  std::vector<Affected> cases;
  auto shapes = kernel.shapes;
  std::ranges::stable_sort(shapes, std::greater{}, &TracedShape::total_us);
  for (const TracedShape& shape : shapes) {
    for (bool is_first = true; const Diagnosis& diagnosis : diagnose(kernel, shape, process)) {
      auto found = std::ranges::find(cases, diagnosis.symptom,
                                     [](const Affected& each) { return each.diagnosis.symptom; });
      if (found == cases.end()) found = cases.insert(found, {diagnosis, kernel.name});
      found->launches += shape.launch.count;
      found->total_us += shape.total_us;
      // The same time cannot be saved twice.
      if (std::exchange(is_first, false)) estimate_from_shape(*found, shape, process);
    }
  }
  // The twin's time can stand for only one of the faults.
  const bool is_the_first_alone =
      !cases.empty() && std::none_of(cases.begin() + 1, cases.end(), [](const Affected& each) {
        return each.saving_us.has_value();
      });
  if (const auto twin = twins.find(kernel.name); twin != twins.end() && is_the_first_alone)
    estimate_from_twin(cases.front(), kernel, twin->second, process);
  return cases;
}

// Cases of one symptom, as one finding that the largest of them stands for.
Finding finding_of(std::vector<Affected> cases, const Program& program) {
  std::ranges::stable_sort(cases, std::greater{}, [](const Affected& each) {
    return std::pair(each.saving_us, each.total_us);
  });
  const Affected& largest = cases.front();
  Finding finding{name_of(largest.diagnosis.symptom), largest.kernel, "", largest.diagnosis.remedy};
  Index launches = 0;
  Names bases;
  for (const Affected& each : cases) {
    launches += each.launches;
    finding.covers_us += program.on_the_clock(each.total_us);
    if (!each.saving_us) continue;
    finding.saving_us = finding.saving_us.value_or(0) + program.on_the_clock(*each.saving_us);
    add_once(bases, each.basis);
  }
  const std::string extent =
      fmt::format("{} in {}", time_text(finding.covers_us), counted(launches, "run"));
  finding.evidence = cases.size() == 1
                         ? fmt::format("{}; it takes {}", largest.diagnosis.evidence, extent)
                         : fmt::format("{} kernels that take {} have this fault; in the first, {}",
                                       cases.size(), extent, largest.diagnosis.evidence);
  finding.basis = bases.empty() ? "a trace does not show how much of the time this fault causes"
                                : join(bases, "; or else ");
  return finding;
}

TraceFindings launch_bound_runs(const std::vector<TracedKernel>& kernels, const Program& program) {
  const auto chains =
      all_where(kernels, [](const TracedKernel& kernel) { return kernel.chained > 0; });
  if (chains.empty()) return {};
  Index launches = 0;
  double total_us = 0;
  for (const TracedKernel& kernel : chains) {
    launches += kernel.chained;
    total_us += kernel.chained_us;
  }
  const auto [symptom, evidence, remedy] = launch_bound(fmt::format(
      "{} launches of {} run for under 5 us each, straight after another such, and take {} with "
      "the pauses between them",
      launches, counted(std::ssize(chains), "kernel"), time_text(program.on_the_clock(total_us))));
  const double saving_us =
      std::min(total_us, saved_by_fusing_a_launch_us * static_cast<double>(launches));
  return {{name_of(symptom), std::ranges::max(chains, {}, &TracedKernel::chained_us).name, evidence,
           remedy, program.on_the_clock(saving_us),
           fmt::format("each run of them becomes one launch, and a launch less saves {:g} us, or "
                       "less on a fast host",
                       saved_by_fusing_a_launch_us),
           program.on_the_clock(total_us)}};
}

}  // namespace

double saving_from_shapes_us(const TracedKernel& kernel, const Process& process) {
  if (kernel.author != Author::user) return 0;
  double saving_us = 0;
  for (const Affected& each : affected_launches(kernel, process, {}))
    saving_us += each.saving_us.value_or(0);
  return std::min(saving_us, kernel.total_us);
}

TraceFindings kernel_findings(const Program& program, const NativeTwins& twins) {
  const auto kernels = all_where(kernels_by_name(program.work), [](const TracedKernel& kernel) {
    return kernel.on_gpu && kernel.author == Author::user;
  });
  TraceFindings findings = launch_bound_runs(kernels, program);
  // One habit or one Kokkos version gives all of them their tile, so they make one finding.
  std::vector<Affected> small_tiles;
  for (const TracedKernel& kernel : kernels) {
    for (const Affected& each : affected_launches(kernel, program.main_process(), twins)) {
      if (each.diagnosis.symptom == Symptom::small_tile) {
        small_tiles.push_back(each);
      } else {
        findings.push_back(finding_of({each}, program));
      }
    }
  }
  if (!small_tiles.empty()) findings.push_back(finding_of(small_tiles, program));
  return findings;
}

}  // namespace study
