// A mix whose shares a user has written down.
#include <algorithm>
#include <set>

#include "bench/analysis/brief/mix.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr auto uncovered_name = "other";

Names words_of(const std::string& text) {
  return non_empty(split(lower(replaced(text, ",", " ")), " "));
}

std::vector<Case> cases_named(const std::string& name, const Study& study) {
  Names workloads;
  for (const Case& of : study.cases) add_once(workloads, of.kernel);
  add_once(workloads, std::string(uncovered_name));
  const Names words = words_of(name);
  const bool is_whole_name = words.empty() || contains(mapped(workloads, lower), lower(trim(name)));
  const std::string workload = workloads[find_name("workload", is_whole_name ? name : words.front(),
                                                   workloads, "Valid for these results files")];
  auto cases = all_where(study.cases, [&](const Case& of) { return of.kernel == workload; });
  if (is_whole_name || cases.empty()) return cases;
  const auto narrowed = all_where(cases, [&](const Case& of) {
    const Names traits = words_of(study.names.at(of) + " " + case_text(of));
    return std::ranges::all_of(words, [&](auto& word) { return contains(traits, word); });
  });
  if (narrowed.empty())
    throw BadInput("no file has a case '{}'; those of {} are: {}", name, workload,
                   listed(mapped(cases, [&](const Case& of) { return study.names.at(of); }), 12));
  return narrowed;
}

}  // namespace

Mix mix_from_shares(const std::string& file, const std::vector<GivenShare>& shares,
                    const Study& study) {
  Mix mix{split(file, "/").back(), ""};
  std::set<Names> seen;
  double total = 0;
  for (const auto& [name, share, line] : shares) {
    try {
      const auto cases = cases_named(name, study);
      if (!seen.insert(words_of(name)).second) throw BadInput("'{}' is given twice", name);
      if (share == 0) continue;
      MixPart& part = mix.parts.emplace_back(MixPart{trim(name), share});
      if (!cases.empty()) part.stand_ins = {cases};
      total += share;
    } catch (const BadInput& error) {
      throw BadInput("{}, line {}: {}", file, line, error.what());
    }
  }
  if (total == 0)
    throw BadInput("{} has no share above 0; it needs lines such as {} = 40", file,
                   study.cases.empty() ? "WORKLOAD" : study.cases.front().kernel);
  for (MixPart& part : mix.parts) part.share /= total;
  mix.origin =
      std::abs(total - 100) < 1e-6
          ? "the file's shares"
          : fmt::format("the file's shares, which add up to {:g} and are scaled to 100%", total);
  return mix;
}

}  // namespace study
