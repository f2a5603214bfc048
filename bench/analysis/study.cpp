#include "bench/analysis/study.hpp"

#include <algorithm>
#include <set>

#include "bench/analysis/caveats.hpp"
#include "bench/analysis/fleet.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

bool same_software(const Context& a, const Context& b) {
  return a.kokkos_version == b.kokkos_version && a.build.id == b.build.id &&
         a.build.commit == b.build.commit && a.tools == b.tools && a.note == b.note &&
         a.kokkos_options == b.kokkos_options;
}

bool same_platform(const Context& a, const Context& b) {
  return a.backend == b.backend && a.device.name == b.device.name && same_software(a, b);
}

void add_replica(Study& study, const ResultsFile& file) {
  const Context& context = file.results.context;
  if (!context.share.replicated) return;
  for (auto& ranks : study.replicas) {
    const Context& first = ranks.front()->results.context;
    if (first.plan != context.plan || !same_platform(first, context)) continue;
    ranks.push_back(&file);
    return;
  }
  study.replicas.push_back({&file});
}

// The typical rank stands for its replicas, in the place of the first.
std::vector<const ResultsFile*> without_replicas(const Study& study) {
  std::vector<const ResultsFile*> files;
  for (const ResultsFile* file : study.files) {
    if (!file->results.context.share.replicated) files.push_back(file);
    for (const auto& ranks : study.replicas) {
      if (ranks.front() == file) files.push_back(&typical_rank(ranks));
    }
  }
  return files;
}

void add_to_runs(Study& study, const ResultsFile& file) {
  const Results& results = file.results;
  const auto cases = measured_cases(results);
  auto run = std::find_if(study.runs.begin(), study.runs.end(), [&](const Run& each) {
    return same_platform(each.context(), results.context) &&
           std::none_of(cases.begin(), cases.end(),
                        [&](const MeasuredCase& measured) { return each.find(measured.of()); });
  });
  if (run == study.runs.end()) run = study.runs.insert(run, {platform_text(results.context)});
  run->files.push_back(&file);
  for (const MeasuredCase& measured : cases) {
    run->cases.emplace(measured.of(), measured);
    if (study.names.emplace(measured.of(), "").second) study.cases.push_back(measured.of());
  }
}

// Two programs that share no workload, such as two users' projects, cannot be rivals.
bool is_other_project(const Run& a, const Run& b) {
  Context built_alike = b.context();
  built_alike.build = a.context().build;
  std::set<std::string> kernels;
  for (const auto& [of, measured] : a.cases) kernels.insert(of.kernel);
  return same_platform(a.context(), built_alike) &&
         a.context().margin_percent == b.context().margin_percent &&
         std::none_of(b.cases.begin(), b.cases.end(),
                      [&](const auto& each) { return kernels.contains(each.first.kernel); });
}

void join_projects(std::vector<Run>& runs) {
  std::vector<Run> joined;
  for (Run& run : runs) {
    const auto partner = std::find_if(joined.begin(), joined.end(),
                                      [&](const Run& each) { return is_other_project(each, run); });
    if (partner == joined.end()) {
      joined.push_back(std::move(run));
    } else {
      append(partner->files, run.files);
      partner->cases.merge(run.cases);
    }
  }
  runs = std::move(joined);
}

void tell_labels_apart(std::vector<Run>& runs) {
  const auto extend_repeated = [&](const auto& detail) {
    std::map<std::string, int> uses;
    for (const Run& run : runs) ++uses[run.label];
    for (Run& run : runs) {
      if (uses[run.label] > 1) run.label += detail(run);
    }
  };
  extend_repeated([](const Run& run) { return ", " + shared_name(*run.files.front()); });
  extend_repeated([&](const Run& run) { return fmt::format(" ({})", &run - runs.data() + 1); });
}

Names traits_of(const Case& of) {
  const bool is_cube =
      of.size.size() > 1 && std::equal(of.size.begin() + 1, of.size.end(), of.size.begin());
  return {name_of(of.type),
          is_cube ? fmt::format("{}^{}", of.size.front(), of.size.size()) : size_text(of.size),
          of.input,
          counted(of.steps, "step"),
          name_of(of.memory),
          name_of(of.timer),
          name_of(of.cache)};
}

void name_cases(Study& study) {
  std::map<std::string, std::size_t> first_seen;
  std::map<std::string, std::map<std::size_t, std::set<std::string>>> values;
  for (const Case& of : study.cases) {
    first_seen.try_emplace(of.kernel, first_seen.size());
    const Names traits = traits_of(of);
    for (std::size_t i = 0; i < traits.size(); ++i) values[of.kernel][i].insert(traits[i]);
  }
  for (auto& [of, name] : study.names) {
    name = of.kernel;
    const Names traits = traits_of(of);
    for (std::size_t i = 0; i < traits.size(); ++i) {
      if (values[of.kernel][i].size() > 1 && !traits[i].empty()) name += " " + traits[i];
    }
  }
  std::stable_sort(study.cases.begin(), study.cases.end(), [&](const Case& a, const Case& b) {
    return first_seen[a.kernel] < first_seen[b.kernel];
  });
}

void note_missing_shards(Study& study) {
  std::map<std::pair<std::string, int>, std::set<int>> present;
  for (const ResultsFile* file : study.files) {
    const Context& context = file->results.context;
    if (context.share.count > 1)
      present[{context.plan, context.share.count}].insert(context.share.index);
  }
  for (const auto& [plan, indices] : present) {
    if (std::ssize(indices) < plan.second)
      study.caveats.push_back(
          fmt::format("PARTIAL: only {} of a run's {} ranks or shards were given.", indices.size(),
                      plan.second));
  }
}

void note_caveats_of_cases(Study& study) {
  for (const Run& run : study.runs) {
    for (const auto& sentence : case_caveat_sentences(run.cases))
      study.caveats.push_back(study.runs.size() == 1 ? sentence
                                                     : fmt::format("{}: {}", run.label, sentence));
  }
}

}  // namespace

const MeasuredCase* Run::find(const Case& of) const {
  const auto found = cases.find(of);
  return found == cases.end() ? nullptr : &found->second;
}

std::string platform_text(const Context& context) {
  const std::string& name = context.device.name;
  return fmt::format("{}, {}", name.starts_with("NVIDIA ") ? name.substr(7) : name,
                     kokkos_text(context));
}

std::string shared_name(const ResultsFile& file) { return split(file.name, "/").back(); }

Study gather(const std::vector<ResultsFile>& files) {
  Study study;
  for (const ResultsFile& file : files) {
    study.files.push_back(&file);
    for (const auto& caveat : caveats_of(file.results))
      study.caveats.push_back(files.size() == 1
                                  ? caveat
                                  : fmt::format("{} ({}): {}", shared_name(file),
                                                platform_text(file.results.context), caveat));
    add_replica(study, file);
  }
  for (const ResultsFile* file : without_replicas(study)) {
    if (!file->results.experiment.empty()) {
      study.experiments.push_back(file);
    } else {
      add_to_runs(study, *file);
    }
  }
  join_projects(study.runs);
  tell_labels_apart(study.runs);
  name_cases(study);
  note_missing_shards(study);
  note_caveats_of_cases(study);
  return study;
}

}  // namespace study
