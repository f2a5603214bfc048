// The four questions of a design meeting, each answered for the leading run.
#include <algorithm>

#include "bench/analysis/brief/on_cpu.hpp"
#include "bench/analysis/brief/tuning_cost.hpp"
#include "bench/analysis/suite/build_cost.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/brief/brief.hpp"

namespace study {
namespace {

constexpr std::size_t most_bars = 4;
constexpr double least_cost_of_a_trap = 1.5;

Answer::Bar ratio_bar(const std::string& name, double ratio) {
  return {shortened(name, 44), ratio, ratio_text(ratio)};
}

// "1.06x the time of CUDA in the median workload, and at worst 3.58x (sum over a 2-D grid)"
std::string spread_text(const StagedStudy& staged, const StageSummary& summary, const char* of) {
  const StageRatio& worst = *summary.worst.front();
  const std::string opening = fmt::format("{} the time of {}", ratio_text(summary.median), of);
  const std::string title = title_of(staged, *worst.kokkos);
  if (summary.cases == 1) return fmt::format("{} ({})", opening, title);
  return fmt::format("{} in the median {}, and at worst {} ({})", opening,
                     summary.worst.size() == 1 ? "case" : "workload", ratio_text(worst.ratio.value),
                     title);
}

std::vector<Answer::Bar> worst_workloads(const StagedStudy& staged, const StageSummary& summary) {
  auto bars = mapped(at_most(most_bars, summary.worst), [&](const StageRatio* each) {
    return ratio_bar(title_of(staged, *each->kokkos), each->ratio.value);
  });
  if (summary.worst.size() > most_bars)
    bars.push_back(
        ratio_bar(fmt::format("the median of {}", summary.worst.size()), summary.median));
  return bars;
}

Answer cost_of_a_port(const StagedStudy& staged) {
  const std::string question = "What does a faithful port cost?";
  const auto port = summarise(staged.runs.front(), Stage::faithful_port);
  if (!port) return {question, "No faithful port was timed beside its partner in CUDA."};
  return {question,
          fmt::format("With Kokkos's defaults, the same work takes {}.",
                      spread_text(staged, *port, "plain CUDA")),
          "time ratio, Kokkos / plain CUDA", worst_workloads(staged, *port)};
}

Answer traps(const StagedStudy& staged) {
  Answer answer{"What are the traps?", "", "time ratio, with / without it, beyond CUDA's"};
  const CodingRule* worst = nullptr;
  for (const CodingRule& rule : staged.rules.worthwhile) {
    const Gain* gain = rule.gain_of_kokkos(0);
    if (gain == nullptr || rule.applies_to.empty() || gain->beyond_cuda() < least_cost_of_a_trap)
      continue;
    if (worst == nullptr) worst = &rule;
    answer.bars.push_back(ratio_bar(rule.applies_to, gain->beyond_cuda()));
  }
  const auto count = std::ssize(answer.bars);
  answer.sentence =
      worst == nullptr
          ? fmt::format("No call or default that a rule replaces surely costs {:g}x.",
                        least_cost_of_a_trap)
          : fmt::format("{}{} ({}), which a few lines avoid.",
                        count == 1 ? "The one trap is "
                                   : fmt::format("There are {} calls and defaults that cost {:g}x "
                                                 "or more, and the worst is ",
                                                 count, least_cost_of_a_trap),
                        shortened(worst->applies_to, 80), answer.bars.front().text);
  answer.bars = at_most(most_bars + 1, answer.bars);
  return answer;
}

std::string features_text(const StagedRun& run, const StageSummary& best) {
  Names features;
  for (const StageRatio* each : best.worst) {
    if (!each->native->feature.empty()) add_once(features, shortened(each->native->feature, 60));
  }
  if (!features.empty())
    return fmt::format(
        "In some workloads the fastest CUDA uses {}, for which Kokkos has no call; explain gives "
        "the way back.",
        listed(features, most_bars));
  const bool tried_any = std::ranges::any_of(run.run->cases, [](const auto& each) {
    return std::ranges::any_of(
        each.second.rows, [](const Row* row) { return row->timed() && !row->feature.empty(); });
  });
  return tried_any ? ""
                   : "CUDA that uses tensor cores or asynchronous copies, which Kokkos lacks, "
                     "can be faster than any that was measured.";
}

Answer left_by_tuning(const StagedStudy& staged) {
  const std::string question = "What can't Kokkos do?";
  const auto best = summarise(staged.runs.front(), Stage::best);
  if (!best) return {question, "No case was tuned in both models."};
  const bool share_code = std::ranges::any_of(
      tuning_costs(staged), [](const TuningCost& cost) { return cost.shared_lines > 0; });
  return {
      question,
      fmt::format("With both sides tuned, Kokkos takes {}.", spread_text(staged, *best, "CUDA")),
      "time ratio, best Kokkos / best CUDA", worst_workloads(staged, *best),
      trim((share_code ? "The tuned twins share their inner code. " : "") +
           features_text(staged.runs.front(), *best))};
}

// The clause and the bars of the first experiment that compiled both models.
Answer cost_of_compiling(const StagedStudy& staged) {
  for (const ResultsFile* file : staged.study->experiments) {
    const Results& results = file->results;
    const auto kokkos = build_cost(results.compilations, Impl::kokkos, BuildKind::release);
    const auto native = build_cost(results.compilations, Impl::native, BuildKind::release);
    if (!kokkos || !native || !(native->whole_us() > 0)) continue;
    const auto bar = [](const char* name, const BuildCost& cost) {
      return Answer::Bar{name, cost.whole_us() / 1e6, rounded(cost.whole_us() / 1e6) + " s"};
    };
    return {
        "",
        fmt::format("A file of {} kernels takes {} as long to compile as in CUDA",
                    kokkos->largest->kernels, ratio_text(kokkos->whole_us() / native->whole_us())),
        "the compiler's CPU time, in seconds",
        {bar("CUDA", *native), bar("Kokkos", *kokkos)},
        fmt::format("The file was compiled with Kokkos {} and includes nothing else. A real file's "
                    "other headers lower the ratio.",
                    shortened(results.context.kokkos_version, 40))};
  }
  return {"", "Add a run of experiment build-cost for the cost of compiling"};
}

Answer compiling_and_cpu(const StagedStudy& staged) {
  Answer answer = cost_of_compiling(staged);
  answer.question = "What does it cost to compile, and what does it buy on a CPU?";
  const auto both = on_cpu(staged);
  const auto cpu = both ? median_shares(*both, &PortedCase::on_cpu) : std::nullopt;
  const auto gpu = both ? median_shares(*both, &PortedCase::on_gpu) : std::nullopt;
  if (!both || !cpu || !gpu) {
    answer.sentence +=
        "; add a run with --backend host --size beyond-cache for the speed on a CPU.";
    return answer;
  }
  answer.sentence +=
      fmt::format("; on a CPU, the median first port reaches {} of the memory's speed.",
                  percent_text(cpu->first_port));
  const auto bar = [](const char* name, double share) {
    return Answer::Bar{name, 100 * share, percent_text(share)};
  };
  answer.axis = fmt::format("percent of its ceiling, median of {}",
                            counted(std::ssize(beyond_the_caches(*both)), "workload"));
  answer.bars = {bar("first port, on the GPU", gpu->first_port),
                 bar("first port, on the CPU", cpu->first_port),
                 bar("tuned for the GPU, on the GPU", gpu->gpu_tuned),
                 bar("tuned for the GPU, on the CPU", cpu->gpu_tuned)};
  answer.remark =
      trim(fmt::format("{} The CPU is {}.", answer.remark, cpu_text(both->run->context())));
  return answer;
}

}  // namespace

std::vector<Answer> answers(const StagedStudy& staged) {
  return {cost_of_a_port(staged), traps(staged), left_by_tuning(staged), compiling_and_cpu(staged)};
}

}  // namespace study
