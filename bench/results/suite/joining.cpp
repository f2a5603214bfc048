#include "bench/results/suite/joining.hpp"

#include <algorithm>
#include <map>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// The file that most of the others agree with, so that the odd one out is the one named.
const ResultsFile& most_typical(const std::vector<ResultsFile>& files) {
  const auto key = [](const ResultsFile& file) {
    const Context& context = file.results.context;
    return fmt::format("{}{}{}{}", context.plan, context.build.id, context.device.name,
                       context.shard.count);
  };
  std::map<std::string, int> counts;
  for (const auto& file : files) ++counts[key(file)];
  return *std::ranges::max_element(files, {}, [&](auto& file) { return counts[key(file)]; });
}

// Why rows measured in `other` cannot stand in one file with those of `own`; empty if they can.
// Two cards of one model can.
std::string why_incompatible(const Context& own, const Context& other) {
  if (other.plan.empty()) return "does not record its plan";
  if (own.backend != other.backend || own.device.name != other.device.name) {
    return fmt::format("is from another {} ({})",
                       other.backend == Backend::cuda ? "GPU" : "processor", other.device.name);
  }
  if (own.build.id != other.build.id || own.build.commit != other.build.commit ||
      own.kokkos_version != other.kokkos_version) {
    return fmt::format("is from another build (commit {}, id {}, {})", other.build.commit,
                       other.build.id, kokkos_text(other));
  }
  if (own.backend == Backend::host && own.device.multiprocessors != other.device.multiprocessors)
    return fmt::format("was run on another number of threads ({})", other.device.multiprocessors);
  if (own.plan != other.plan) return fmt::format("is from another plan ({})", other.command);
  if (own.tools == other.tools) return "";
  return fmt::format("was run with other tools loaded ({})",
                     other.tools.empty() ? "none" : listed(other.tools));
}

std::string why_no_shard_of(const ResultsFile& model, const Context& context) {
  const Context& wanted = model.results.context;
  if (context.shard.replicated)
    return "is a replica, which holds the whole plan; give replicas to `study report` together";
  if (const auto why = why_incompatible(wanted, context); !why.empty())
    return fmt::format("{}, unlike {}", why, model.name);
  if (context.shard.count == wanted.shard.count) return "";
  return fmt::format("is {}, but {} is {}", shard_text(context.shard), model.name,
                     shard_text(wanted.shard));
}

std::vector<const Results*> shards_in_order(const std::vector<ResultsFile>& files) {
  const ResultsFile& model = most_typical(files);
  Names faults;
  std::vector<Names> names(model.results.context.shard.count);
  std::vector<const Results*> shards(names.size());
  for (const auto& [name, results] : files) {
    if (const auto why = why_no_shard_of(model, results.context); !why.empty()) {
      faults.push_back(fmt::format("{} {}", name, why));
      continue;
    }
    names[results.context.shard.index].push_back(name);
    shards[results.context.shard.index] = &results;
  }
  Names missing;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) missing.push_back(std::to_string(i));
    if (names[i].size() > 1)
      faults.push_back(
          fmt::format("shard {} of {} is repeated: {}", i, names.size(), listed(names[i])));
  }
  if (!missing.empty() && !model.results.context.shard.replicated) {
    faults.push_back(fmt::format("{}{} of {}{} missing", missing.size() == 1 ? "shard " : "shards ",
                                 listed(missing, 64), names.size(),
                                 missing.size() == 1 ? " is" : " are"));
  }
  if (!faults.empty()) throw BadInput("nothing was merged:\n  {}", join(faults, "\n  "));
  return shards;
}

// A joined run keeps the note of each of its pieces.
std::string joined_notes(const std::string& first, const std::string& second) {
  if (first.find(second) != std::string::npos) return first;
  return second.find(first) != std::string::npos ? second : fmt::format("{}; {}", first, second);
}

}  // namespace

Results merge_shards(const std::vector<ResultsFile>& files) {
  const auto shards = shards_in_order(files);
  if (shards.size() == 1) return *shards.front();
  Results merged{.complete = true, .context = shards.front()->context};
  merged.context.shard = {};
  merged.context.parts.clear();
  // Cases were dealt to the shards in turn.
  std::map<std::size_t, std::vector<Row>> cases;
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    const Results& results = *shards[shard];
    std::size_t position = shard;
    for (const Rows& rows : rows_by_case(results)) {
      for (const Row* row : rows)
        cases[position].emplace_back(*row).part += static_cast<int>(merged.context.parts.size());
      position += shards.size();
    }
    append(merged.context.parts, results.context.all_parts());
    merged.context.note = joined_notes(merged.context.note, results.context.note);
    merged.complete = merged.complete && results.complete;
    for (const Source& source : results.sources) add_once(merged.sources, source);
    for (const auto& workload : results.workloads) add_once(merged.workloads, workload);
    for (const WorkloadRule& rule : results.rules) add_once(merged.rules, rule);
  }
  for (const auto& [position, rows] : cases) append(merged.rows, rows);
  return merged;
}

void adopt_finished(Results& results, const ResultsFile& earlier, bool allow_other_card) {
  const auto refuse = [&](const std::string& why) {
    throw BadInput("--resume: {} {}; it is left as it was", earlier.name, why);
  };
  Context& context = results.context;
  const Context& before = earlier.results.context;
  if (const auto why = why_incompatible(context, before); !why.empty()) refuse(why);
  if (before.shard != context.shard)
    refuse(fmt::format("is from another plan: it is {}, not {}", shard_text(before.shard),
                       shard_text(context.shard)));
  const std::vector<Row>& rows = earlier.results.rows;
  if (!std::ranges::equal(rows, results.rows, same_configuration))
    refuse("does not hold the rows of its plan");
  const std::string note = context.note = joined_notes(before.note, context.note);
  if (count_unfinished(rows) == 0) {
    results = earlier.results;
    results.context.note = note;
    return;
  }
  if (before.device.id != context.device.id && !allow_other_card) {
    refuse(fmt::format(
        "is from another GPU ({}, and this is {}). They are one model, so --other-card would go on",
        before.device.id, context.device.id));
  }
  context.parts = before.all_parts();
  for (std::size_t i = 0; i < rows.size(); ++i) {
    results.rows[i].part = static_cast<int>(context.parts.size());
    if (!rows[i].unfinished) results.rows[i] = rows[i];
  }
  context.parts.push_back(context.own_part());
}

}  // namespace study
