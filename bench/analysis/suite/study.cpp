#include "bench/analysis/suite/study.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/fleet.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

auto platform_of(const Context& of) {
  return std::tie(of.backend, of.device.name, of.kokkos_version, of.kokkos_options, of.tools,
                  of.note);
}

auto platform_and_build_of(const Context& of) {
  return std::tuple(platform_of(of), of.build.id, of.build.commit);
}

void add_file(Study& study, const ResultsFile& file) {
  const Results& results = file.results;
  if (!results.experiment.empty()) return study.experiments.push_back(&file);
  const auto cases = measured_cases(results);
  auto run = std::ranges::find_if(study.runs, [&](const Run& each) {
    return platform_and_build_of(each.context()) == platform_and_build_of(results.context) &&
           std::ranges::none_of(cases, [&](auto& measured) { return each.find(measured.of()); });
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
  std::set<std::string> kernels;
  for (const auto& [of, measured] : a.cases) kernels.insert(of.kernel);
  return platform_of(a.context()) == platform_of(b.context()) &&
         a.context().margin_percent == b.context().margin_percent &&
         std::ranges::none_of(b.cases, [&](auto& in) { return kernels.contains(in.first.kernel); });
}

void join_projects(std::vector<Run>& runs) {
  std::vector<Run> joined;
  for (Run& run : runs) {
    const auto partner =
        std::ranges::find_if(joined, [&](const Run& each) { return is_other_project(each, run); });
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
  extend_repeated([](const Run& run) { return ", " + public_name(*run.files.front()); });
  extend_repeated([&](const Run& run) { return fmt::format(" ({})", &run - runs.data() + 1); });
}

Names traits_of(const Case& of) {
  const auto rank = std::ssize(of.size);
  const bool is_cube = rank > 1 && std::ranges::count(of.size, of.size.front()) == rank;
  const std::string size = is_cube ? fmt::format("{}^{}", of.size[0], rank) : size_text(of.size);
  Names traits{name_of(of.type), size, of.input, counted(of.steps, "step")};
  append(traits, {name_of(of.memory), name_of(of.timer), name_of(of.cache)});
  for (const auto& setting : of.params) traits.push_back(params_text({setting}));
  return traits;
}

// A name has the workload, and those traits of the case that not all of the workload's cases share.
void name_cases(Study& study, const std::vector<Case>& of_workload) {
  std::map<std::pair<std::size_t, std::string>, std::size_t> uses;
  for (const Case& of : of_workload) {
    for (std::size_t i = 0; const auto& trait : traits_of(of)) ++uses[{i++, trait}];
  }
  for (const Case& of : of_workload) {
    std::string& name = study.names[of] = of.kernel;
    for (std::size_t i = 0; const auto& trait : traits_of(of)) {
      if (uses[{i++, trait}] < of_workload.size() && !trait.empty()) name += " " + trait;
    }
  }
}

// A CPU runs other sizes by another timer, which would otherwise enter every GPU case's name.
void name_cases_by_processor(Study& study, const std::vector<Case>& of_workload) {
  const auto ran_on_a_gpu = [&](const Case& of) {
    return std::ranges::any_of(study.runs, [&](const Run& run) {
      return run.context().backend == Backend::cuda && run.find(of) != nullptr;
    });
  };
  const auto groups = grouped(of_workload, ran_on_a_gpu);
  for (const auto& cases : groups) {
    name_cases(study, cases);
    if (groups.size() == 1 || ran_on_a_gpu(cases.front())) continue;
    for (const Case& of : cases) study.names[of] += " on the CPU";
  }
}

void add_about(Names& caveats, const std::string& subject, bool is_one_of_several,
               const Names& sentences) {
  for (const auto& sentence : sentences)
    caveats.push_back(is_one_of_several ? fmt::format("{}: {}", subject, sentence) : sentence);
}

void find_caveats(Study& study) {
  for (const ResultsFile* file : study.files)
    add_about(study.run_caveats, public_name(*file) + aside(platform_text(file->results.context)),
              study.files.size() > 1, caveats_of(file->results));
  const auto results = mapped(study.files, [](const ResultsFile* file) { return &file->results; });
  for (const auto [given, planned] : partial_runs(results))
    study.run_caveats.push_back(
        fmt::format("PARTIAL: only {} of a run's {} ranks or shards were given.", given, planned));
  study.caveats = study.run_caveats;
  for (const Run& run : study.runs)
    add_about(study.caveats, run.label, study.runs.size() > 1, case_caveat_sentences(run.cases));
}

}  // namespace

const MeasuredCase* Run::find(const Case& of) const {
  const auto found = cases.find(of);
  return found == cases.end() ? nullptr : &found->second;
}

DeclaredWorkload declaration_of(const Study& study, const std::string& workload) {
  for (const ResultsFile* file : study.files) {
    for (const DeclaredWorkload& declared : file->results.workloads) {
      if (declared.name == workload) return declared;
    }
  }
  return {workload};
}

std::string gpu_text(const Context& context) {
  const std::string& name = context.device.name;
  return name.starts_with("NVIDIA ") ? name.substr(7) : name;
}

std::string platform_text(const Context& context) {
  return fmt::format("{}, {}", gpu_text(context), kokkos_text(context));
}

std::string public_name(const ResultsFile& file) { return split(file.name, "/").back(); }

Study gather(const std::vector<ResultsFile>& files) {
  Study study{.files = mapped(files, [](const ResultsFile& file) { return &file; })};
  const auto is_replica = [](auto* file) { return file->results.context.shard.replicated; };
  study.replicas = grouped(all_where(study.files, is_replica), [](const ResultsFile* file) {
    return std::pair(platform_and_build_of(file->results.context), file->results.context.plan);
  });
  for (const ResultsFile* file : study.files) {
    if (!is_replica(file)) add_file(study, *file);
    // The typical rank stands for its replicas, in the place of the first.
    for (const auto& ranks : study.replicas) {
      if (ranks.front() == file) add_file(study, typical_rank(ranks));
    }
  }
  join_projects(study.runs);
  tell_labels_apart(study.runs);
  const auto workloads = grouped(std::exchange(study.cases, {}), std::mem_fn(&Case::kernel));
  for (const auto& cases : workloads) {
    append(study.cases, cases);
    name_cases_by_processor(study, cases);
  }
  find_caveats(study);
  return study;
}

}  // namespace study
