#include "bench/cli/loading.hpp"

#include <map>
#include <set>
#include <tuple>

#include "bench/base/text.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/plan/sweep.hpp"
#include "bench/results/matrices.hpp"
#include "bench/results/results_file.hpp"
#include "common/registry.hpp"

namespace study {

std::vector<ResultsFile> load_results(const Names& paths) {
  std::vector<ResultsFile> files;
  for (const auto& path : paths) files.push_back({path, read_results(path)});
  tell_matrices_apart(files);
  return files;
}

void keep_kernels(std::vector<ResultsFile>& files, const Names& kernels) {
  std::set<std::string> present;
  for (const auto& file : files) {
    for (const Row& row : file.results.rows) present.insert(row.of.kernel);
  }
  Names valid(present.begin(), present.end());
  valid.emplace_back("all");
  std::set<std::string> wanted;
  for (const auto& kernel : kernels) wanted.insert(valid[find_name("kernel", kernel, valid)]);
  if (wanted.contains("all")) return;
  for (auto& file : files)
    std::erase_if(file.results.rows,
                  [&](const Row& row) { return !wanted.contains(row.of.kernel); });
}

void describe_from_this_build(Results& results) {
  // A file that records its plan holds all that its run chose to share.
  if (!results.context.plan.empty()) return;
  std::map<std::tuple<std::string, Impl, std::string>, const Variant*> variants;
  for (const auto& workload : workloads()) {
    for (const auto& variant : workload.variants)
      variants[{workload.name, variant.impl, variant.name}] = &variant;
  }
  std::set<std::string> kernels;
  for (Row& row : results.rows) {
    const auto found = variants.find({row.of.kernel, row.impl, row.variant});
    if (found == variants.end()) continue;
    kernels.insert(row.of.kernel);
    if (row.summary.empty()) row.summary = found->second->summary;
    if (row.policy.empty()) row.policy = policy_of(*found->second);
  }
  if (!results.sources.empty()) return;
  for (const auto& kernel : kernels) {
    for (const Source& source : sources_of(kernel))
      results.sources.emplace_back(source).borrowed = true;
  }
}

}  // namespace study
