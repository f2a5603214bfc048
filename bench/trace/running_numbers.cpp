#include "bench/trace/running_numbers.hpp"

#include <map>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// Fewer are more likely the stages of something, each with a meaning of its own.
constexpr std::size_t least_running_values = 4;

// When each name was in use, by the pattern of its name and whatever else must be equal.
class Uses {
 public:
  void add(const std::string& name, const std::string& rest, std::uint64_t first,
           std::uint64_t last) {
    if (name.find('<') != std::string::npos) return;
    auto& span = spans_[{without_numbers(name), rest}].try_emplace(name, first, last).first->second;
    span = {std::min(span.first, first), std::max(span.second, last)};
  }

  void decide() {
    for (const auto& [key, by_name] : spans_) {
      auto spans = mapped(by_name, [](const auto& each) { return each.second; });
      std::ranges::sort(spans);
      const auto overlap = [](const auto& a, const auto& b) { return b.first < a.second; };
      const bool follow_in_turn = std::ranges::adjacent_find(spans, overlap) == spans.end();
      // The collector uses the pattern itself once it has seen too many values.
      if (by_name.contains(key.first) || (spans.size() >= least_running_values && follow_in_turn))
        running_.insert(key);
    }
  }

  std::string folded(const std::string& name, const std::string& rest = "") const {
    const std::string pattern = without_numbers(name);
    return running_.contains({pattern, rest}) ? pattern : name;
  }

 private:
  using Key = std::pair<std::string, std::string>;
  std::map<Key, std::map<std::string, std::pair<std::uint64_t, std::uint64_t>>> spans_;
  std::set<Key> running_;
};

}  // namespace

void fold_running_numbers(ProcessPart& part) {
  TracedWork& work = part.process.work;
  Uses regions;
  Uses labels;
  Uses operations;
  for (std::size_t i = 0; i < work.regions.size(); ++i) {
    for (const std::string& name : split(work.regions[i].name, "/"))
      regions.add(name, "", part.visits.at(i).first, part.visits.at(i).last);
  }
  for (const LaunchSeries& series : part.course.series) {
    if (series.kernel == no_entry) continue;
    const Kernel& kernel = work.kernels.at(series.kernel);
    labels.add(kernel.name, kernel.symbol, series.firsts.at(0), series.lasts[1]);
  }
  // Nothing says when an operation came, so these all count as overlapping.
  for (const Operation& operation : work.operations) operations.add(operation.name, "", 0, 1);
  for (Uses* uses : {&regions, &labels, &operations}) uses->decide();

  const auto fold_path = [&](std::string& path) {
    path = join(
        mapped(split(path, "/"), [&](const std::string& name) { return regions.folded(name); }),
        "/");
  };
  for (Region& region : work.regions) fold_path(region.name);
  for (LaunchSeries& series : part.course.series) fold_path(series.region);
  for (Kernel& kernel : work.kernels) {
    fold_path(kernel.region);
    kernel.name = labels.folded(kernel.name, kernel.symbol);
  }
  for (Operation& operation : work.operations) {
    fold_path(operation.region);
    operation.name = operations.folded(operation.name);
  }
}

}  // namespace study
