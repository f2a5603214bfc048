#include "bench/render/trace/region_tree.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/short_names.hpp"

namespace study {

std::vector<TreeLine> region_tree(const Program& program, std::size_t most,
                                  std::size_t longest_name) {
  const std::vector<Region>& all = program.work.regions;
  auto longest = all;
  std::ranges::stable_sort(longest, std::greater{}, [](const Region& each) {
    return std::max(each.total_us, each.kernel_us);
  });
  const Names kept = mapped(at_most(most, longest), &Region::name);

  // The numbers of the regions along each one's path, by which they sort into a tree.
  std::map<std::vector<std::size_t>, const Region*> by_path;
  std::map<std::string, std::size_t> numbers;
  for (const Region& region : all) {
    if (contains(kept, region.name)) numbers.emplace(region.name, numbers.size());
  }
  for (const Region& region : all) {
    if (!numbers.contains(region.name)) continue;
    std::vector<std::size_t> path;
    for (std::size_t end = 0; end != std::string::npos;) {
      end = region.name.find('/', end + 1);
      if (const auto outer = numbers.find(region.name.substr(0, end)); outer != numbers.end())
        path.push_back(outer->second);
    }
    by_path[path] = &region;
  }

  Names own_names;
  for (const auto& [path, region] : by_path) {
    const auto outer = by_path.find({path.begin(), path.end() - 1});
    own_names.push_back(
        region->name.substr(outer == by_path.end() ? 0 : outer->second->name.size() + 1));
  }
  Names names;
  for (const auto& [path, region] : by_path) {
    const std::string& own = own_names[names.size()];
    names.push_back(std::ranges::count(own_names, own) > 1 ? region->name : own);
  }
  names = short_names(names, longest_name);
  std::vector<TreeLine> lines;
  lines.reserve(by_path.size());
  for (const auto& [path, region] : by_path)
    lines.push_back({join(Names(path.size(), ""), ". ") + names[lines.size()], *region});
  return lines;
}

}  // namespace study
