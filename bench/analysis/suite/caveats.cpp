#include "bench/analysis/suite/caveats.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "bench/analysis/rules/rules.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

bool is_runtime_check(const std::string& option) {
  const auto mentions = [&](auto word) { return lower(option).find(word) != std::string::npos; };
  return mentions("debug") || mentions("bounds") || mentions("assert");
}

// Short launches and migrating pages are noisy on a sound GPU too.
bool should_be_steady(const Row& row) {
  if (!row.timed() || row.backend != Backend::cuda || row.of.memory != Memory::device) return false;
  return median_us(row) > 100 * static_cast<double>(std::max<Index>(launch_count(row), 1));
}

// Pairing cannot show this, since every row is slowed alike.
Names signs_of_a_slow_gpu(const Results& results) {
  constexpr double least_clock = 0.85;
  constexpr double least_of_peak = 0.6;
  const Context& context = results.context;
  if (context.backend != Backend::cuda) return {};
  std::vector<double> clocks;
  Names reasons;
  for (const Row& row : results.rows) {
    clocks.insert(clocks.end(), row.clocks_mhz.begin(), row.clocks_mhz.end());
    for (const std::string& reason : row.throttle_reasons) add_once(reasons, reason);
  }
  Names signs;
  if (!clocks.empty() && median(clocks) < least_clock * context.device.clock_mhz)
    signs.push_back(fmt::format("it ran at {:.0f} of its {} MHz{}", median(clocks),
                                context.device.clock_mhz, aside(listed(reasons))));
  for (const Part& part : context.all_parts()) {
    const double best = std::ranges::max(part.ceilings_gbps);
    if (best <= 0 || best >= least_of_peak * context.device.peak_gbps) continue;
    signs.push_back(fmt::format("its memory reached only {} of its {} GB/s", rounded(best),
                                rounded(context.device.peak_gbps)));
    break;
  }
  return signs;
}

}  // namespace

Names signs_of_an_unsteady_gpu(const Results& results) {
  Names signs;
  const Rows judged =
      all_where(all_rows(results), [](auto* row) { return should_be_steady(*row); });
  const auto noisy = std::ranges::count_if(
      judged, [](const Row* row) { return study::noisy(*row, {}).has_value(); });
  if (noisy >= 3 && noisy * 5 >= std::ssize(judged))
    signs.push_back(fmt::format("{} of {} long-running rows are noisy", noisy, judged.size()));
  if (results.context.backend != Backend::cuda) return signs;
  for (const Part& part : results.context.all_parts()) {
    const auto [low, high] = std::ranges::minmax(part.ceilings_gbps);
    if (low <= 0 || low >= high / 2) continue;
    signs.push_back(
        fmt::format("its ceilings range from {} to {} GB/s", rounded(low), rounded(high)));
    break;
  }
  return signs;
}

Caveats run_caveats(const Results& results) {
  const Context& context = results.context;
  Caveats caveats;
  const auto add = [&](Doubt id, const std::string& evidence) {
    caveats.push_back({id, evidence});
  };
  if (!results.complete || count_unfinished(results.rows) > 0)
    add(Doubt::incomplete, "the run ended early");
  if (!context.tools.empty())
    add(Doubt::tool_loaded, "the times include the cost of " + listed(context.tools));
  if (const Names signs = signs_of_an_unsteady_gpu(results); !signs.empty())
    add(Doubt::unsteady_gpu, join(signs, ", and "));
  if (const Names signs = signs_of_a_slow_gpu(results); !signs.empty())
    add(Doubt::slow_gpu, join(signs, ", and "));
  if (const auto failed = std::ranges::count(results.rows, Status::failed, &Row::status);
      failed > 0)
    add(Doubt::failed, counted(failed, "row") + ", left out of every ratio");
  const auto is_timed_debug = [](const Row& row) { return row.debug_build && row.timed(); };
  // An experiment times such rows on purpose.
  if (results.experiment.empty() && std::ranges::any_of(results.rows, is_timed_debug))
    add(Doubt::debug_build, "some rows were compiled without optimisation");
  const Names checks = all_where(context.kokkos_options.value_or(Names{}), is_runtime_check);
  if (!checks.empty())
    add(Doubt::checked_build,
        fmt::format("this Kokkos checks as it runs ({}), and native does not", listed(checks)));
  const long built_for = capability_in(context.build.cuda_flags);
  const long run_on = capability_in(context.device.architecture);
  if (built_for > 0 && run_on > 0 && built_for != run_on)
    add(Doubt::other_architecture,
        fmt::format("the program was compiled and tuned for sm_{}, but this GPU is sm_{}",
                    built_for, run_on));
  return caveats;
}

std::vector<PartialRun> partial_runs(const std::vector<const Results*>& runs) {
  std::map<std::pair<std::string, int>, std::set<int>> given;
  for (const Results* run : runs)
    given[{run->context.plan, run->context.shard.count}].insert(run->context.shard.index);
  std::vector<PartialRun> partial;
  for (const auto& [plan, indices] : given) {
    if (std::ssize(indices) < plan.second) partial.push_back({indices.size(), plan.second});
  }
  return partial;
}

Names caveats_of(const Results& results) {
  constexpr auto advice =
      " It may be throttled or shared, which changes the ratios too; check it with nvidia-smi -q, "
      "and run again.";
  return mapped(run_caveats(results), [&](const Caveat& caveat) {
    return caveat_sentence(caveat) +
           (caveat.id == Doubt::unsteady_gpu || caveat.id == Doubt::slow_gpu ? advice : "");
  });
}

std::string caveat_sentence(const Caveat& caveat, const std::string& subject) {
  std::string title = replaced(name_of(caveat.id), "-", " ");
  for (char& letter : title) letter = static_cast<char>(std::toupper(letter));
  return fmt::format("{}{}{}: {}.", title, subject.empty() ? "" : " in ", subject, caveat.evidence);
}

Names sentences_by_kind(const std::vector<CaveatOn>& caveats) {
  std::map<Doubt, std::pair<Caveat, Names>> kinds;
  for (const auto& [caveat, subject] : caveats) {
    Names& subjects = kinds.try_emplace(caveat.id, caveat, Names{}).first->second.second;
    if (subjects.empty() || subjects.back() != subject) subjects.push_back(subject);
  }
  return mapped(kinds, [](const auto& kind) {
    auto [first, subjects] = kind.second;
    if (subjects.size() > 1) first.evidence.insert(0, "in the first, ");
    return caveat_sentence(first, listed(subjects, 3));
  });
}

std::string caveat_ids(const Caveats& caveats) {
  Names ids;
  for (const Caveat& caveat : caveats) add_once(ids, name_of(caveat.id));
  return join(ids, " ");
}

}  // namespace study
