#include "bench/cli/files/loading.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bench/analysis/program/pairing.hpp"
#include "bench/base/error.hpp"
#include "bench/cli/files/pairs_file.hpp"
#include "bench/results/results_file.hpp"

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
void keep_kernels(ResultsFiles& files, const Names& kernels) {
  if (files.empty()) throw BadInput("--kernel picks workloads, and a trace has none");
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
  try {
    require_known_kernels(trace, pairs);
  } catch (const BadInput& error) {
    throw BadInput("{}: {}", path, error.what());
  }
  trace.given_pairs = pairs;
}

SavedFiles load(const FileChoice& choice) {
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
  if (!choice.kernels.empty()) keep_kernels(files.results, choice.kernels);
  apply_pairs(files.traces, choice.pairs);
  return files;
}

std::variant<ResultsFiles, TraceFiles> load_one_kind(const FileChoice& choice,
                                                     const std::string& action) {
  SavedFiles files = load(choice);
  require_one_kind(files, action);
  if (files.traces.empty()) return std::move(files.results);
  return std::move(files.traces);
}

void require_one_kind(const SavedFiles& files, const std::string& action) {
  if (!files.traces.empty() && !files.results.empty())
    throw BadInput("{} is a trace and {} a results file; {} takes one kind at a time",
                   files.traces.front().name, files.results.front().name, action);
}

}  // namespace study
