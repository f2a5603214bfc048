#include "bench/cli/files/loading.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bench/analysis/program/kernel_choice.hpp"
#include "bench/analysis/program/pairing.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/files/pairs_file.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// Where different matrices of one size have one name, adds the start of each one's hash to that
// name, "m.mtx #1f0c2a9e", which makes them different cases in every view. A row from a file that
// records no hash keeps its name, and so matches as long as the name means one matrix.
void tell_matrices_apart(ResultsFiles& files) {
  std::vector<Row*> hashed;
  std::map<std::pair<std::string, Extents>, std::set<std::string>> hashes;
  for (ResultsFile& file : files) {
    for (Row& row : file.results.rows) {
      if (row.matrix_hash.empty()) continue;
      hashed.push_back(&row);
      hashes[{row.of.input, row.of.size}].insert(row.matrix_hash);
    }
  }
  for (Row* row : hashed) {
    if (hashes.at({row->of.input, row->of.size}).size() > 1)
      row->of.input += " #" + row->matrix_hash.substr(0, 8);
  }
}

// Drops the rows of other workloads. Throws BadInput for a name that no file has.
void keep_workloads(ResultsFiles& files, const Names& kernels) {
  std::set<std::string> present;
  for (const auto& file : files) {
    for (const Row& row : file.results.rows) present.insert(row.of.kernel);
  }
  Names valid(present.begin(), present.end());
  valid.emplace_back("all");
  std::set<std::string> wanted;
  for (const auto& kernel : kernels)
    wanted.insert(valid[find_name("kernel", kernel, valid, "Valid for these results files")]);
  if (wanted.contains("all")) return;
  for (auto& file : files)
    std::erase_if(file.results.rows,
                  [&](const Row& row) { return !wanted.contains(row.of.kernel); });
}

// A workload's name narrows only the results files, although 'halo' matches many a traced kernel.
// Any other name narrows the traces.
void keep_kernels(SavedFiles& files, const Names& names) {
  Names workloads;
  for (const std::string& name : names) {
    const auto has_it = [&](const TraceFile& file) { return has_kernel(file.trace, name); };
    const bool is_all = lower(name) == "all";
    const bool is_traced = !is_all && std::ranges::any_of(files.traces, has_it);
    const bool is_workload = std::ranges::any_of(files.results, [&](const ResultsFile& file) {
      return std::ranges::any_of(file.results.rows,
                                 [&](const Row& row) { return row.of.kernel == lower(name); });
    });
    if (files.results.empty() && !is_traced && !is_all) {
      const auto kernels = kernels_by_name(files.traces.front().trace.programs.back().work);
      throw BadInput("--kernel: no kernel of the trace matches '{}'; it has {}", name,
                     listed(mapped(kernels, &Kernel::name), 12));
    }
    if (is_workload || !is_traced) {
      workloads.push_back(name);
    } else {
      for (TraceFile& file : files.traces) file.kernels.push_back(name);
    }
  }
  if (!workloads.empty()) keep_workloads(files.results, workloads);
}

void apply_pairs(TraceFiles& files, const PairsPaths& paths) {
  if (paths.given.empty() && paths.saved.empty()) return;
  const auto is_comparison = [](const TraceFile& file) { return file.trace.has_two_versions(); };
  if (std::ranges::none_of(files, is_comparison))
    throw BadInput("--{} needs a trace of two versions",
                   paths.given.empty() ? "save-pairs" : "pairs");
  if (paths.given.empty()) return;
  const auto pairs = read_pairs(paths.given);
  for (TraceFile& file : files) {
    if (is_comparison(file)) use_pairs(file.trace, pairs, paths.given);
  }
}

}  // namespace

void use_pairs(Trace& trace, const std::vector<GivenPair>& pairs, const std::string& path) {
  with_place(path, [&] { require_known_kernels(trace, pairs); });
  trace.given_pairs = pairs;
}

SavedFiles load(const FileChoice& choice, const std::string& one_kind_for) {
  SavedFiles files;
  for (const auto& path : choice.paths) {
    Saved saved = read_saved(path);
    if (auto* trace = std::get_if<Trace>(&saved)) {
      files.traces.push_back({path, std::move(*trace)});
    } else {
      files.results.push_back({path, std::get<Results>(std::move(saved))});
    }
  }
  tell_matrices_apart(files.results);
  keep_kernels(files, choice.kernels);
  apply_pairs(files.traces, choice.pairs);
  if (!one_kind_for.empty() && !files.traces.empty() && !files.results.empty())
    throw BadInput("{} is a trace and {} a results file; {} takes one kind at a time",
                   files.traces.front().name, files.results.front().name, one_kind_for);
  return files;
}

}  // namespace study
