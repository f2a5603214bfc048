#include "bench/cli/options/ranks.hpp"

#include "bench/base/error.hpp"
#include "bench/base/launchers.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/options/values.hpp"

namespace study {

Rank launcher_rank(const Environment& environment) {
  const auto number = [&](const char* name, int least, int most) {
    return static_cast<int>(parse_count(name, environment(name), least, most));
  };
  for (const Launcher& launcher : launchers) {
    Rank rank{.is_uncounted = environment(launcher.count) == nullptr};
    if (environment(launcher.index) == nullptr || (rank.is_uncounted && !launcher.may_lack_a_count))
      continue;
    rank.count = rank.is_uncounted ? most_ranks : number(launcher.count, 1, most_ranks);
    rank.on_node = rank.index = number(launcher.index, 0, rank.count - 1);
    if (rank.is_uncounted) {
      constexpr auto on_this_node = "PALS_LOCAL_SIZE";
      rank.count =
          std::max(rank.index + 1,
                   environment(on_this_node) == nullptr ? 1 : number(on_this_node, 1, most_ranks));
    }
    // srun, Flux and PALS set PMI's rank too, but only their own place on the node. The last one
    // wins.
    for (const char* name : {"SLURM_LOCALID", "FLUX_TASK_LOCAL_ID", "PALS_LOCAL_RANKID",
                             "PMI_LOCAL_RANK", launcher.on_node}) {
      if (environment(name) != nullptr) rank.on_node = number(name, 0, most_ranks);
    }
    return rank;
  }
  return {};
}

std::string launcher_job(const Environment& environment) {
  Names parts;
  for (const char* name :
       {"SLURM_JOB_ID", "SLURM_STEP_ID", "FLUX_JOB_ID", "PALS_APID", "PMIX_NAMESPACE"}) {
    if (environment(name) != nullptr) parts.emplace_back(environment(name));
  }
  // Open MPI's has the name of a node in it, and traces get shared.
  return parts.empty() ? "" : fmt::format("{:x}", std::hash<std::string>{}(join(parts, " ")));
}

void take_place(Settings& settings, const Rank& rank) {
  if (rank.is_uncounted && rank.count > 1)
    throw BadInput(
        "PALS does not tell its ranks how many they are, so they cannot divide the run; say it, as "
        "in mpiexec -n 8 --env PMI_SIZE=8 ./study");
  Shard& shard = settings.shard;
  if (Index{shard.count} * rank.count > most_ranks)
    throw BadInput("--shard and the launcher make more than {} shards", most_ranks);
  settings.launched_ranks = rank.count;
  settings.gpu_slot = rank.count > 1 ? rank.on_node : shard.index;
  shard.index = shard.index * rank.count + rank.index;
  shard.count *= rank.count;
}

}  // namespace study
