#include "bench/render/junit.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/svg.hpp"

namespace study {
namespace {

using enum GateItem::Outcome;

std::string content_of(const GateItem& item) {
  const std::string first = as_markup(item.evidence.front());
  const std::string all = join(mapped(item.evidence, as_markup), "\n");
  if (item.outcome == holds) return fmt::format("<system-out>{}</system-out>", all);
  if (item.outcome == waived) return fmt::format(R"(<skipped message="{}"/>)", first);
  return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                     item.outcome == exceeds ? "exceeded" : "doubt", first, all);
}

std::string suite_of(const Gate& gate) {
  const auto count = [&](GateItem::Outcome outcome) {
    return std::ranges::count(gate.items, outcome, &GateItem::outcome);
  };
  const std::string name = as_markup("study " + gate.name);
  std::string text = fmt::format(
      " <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n", name,
      gate.items.size(), count(exceeds) + count(in_doubt), count(waived));
  for (const GateItem& item : gate.items)
    text += fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name,
                        as_markup(item.name), content_of(item));
  return text + " </testsuite>\n";
}

}  // namespace

std::string render_junit(const GateList& gates) {
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n{}</testsuites>\n",
                     join(mapped(gates, suite_of), ""));
}

}  // namespace study
