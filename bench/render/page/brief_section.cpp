#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/charts/strip_chart.hpp"
#include "bench/render/page/sections.hpp"

namespace study {
namespace {

// What the brief says around the chart, for a chart that is saved alone.
Caption standalone_caption(const StagedStudy& staged) {
  constexpr std::size_t most_warnings = 4;
  Names notes;
  for (const StagedRun& run : staged.runs) {
    const std::string& note = run.run->context().note;
    if (!note.empty()) add_once(notes, "* " + shortened(note, 100));
  }
  const Names& caveats = staged.study->caveats;
  Caption caption{join(notes, "; "), at_most(most_warnings, caveats)};
  if (caveats.size() > most_warnings)
    caption.warnings.push_back(fmt::format("And {} more caveats.", caveats.size() - most_warnings));
  return caption;
}

Figure versions_figure(const StagedStudy& staged, const Caption& caption) {
  StripChart chart{
      .title =
          "By Kokkos version, on " + shortened(gpu_text(staged.runs.front().run->context()), 60),
      .caption = caption,
      .axis_label = "time ratio, Kokkos / CUDA (log); a dot is a case, a bar the median",
      .figure_titles = {"median", "worst"}};
  for (const Stage stage : all_stages) {
    StripGroup group{stage_title(stage)};
    for (std::size_t i = 0; i < staged.runs.size(); ++i) {
      const StagedRun& run = staged.runs[i];
      const auto summary = summarise(run, stage);
      if (!summary) continue;
      group.strips.push_back(
          {run.name,
           i,
           mapped(run.at(stage), [](const auto& each) { return each.second.ratio.value; }),
           summary->median,
           {ratio_text(summary->median), ratio_text(summary->worst->ratio.value)}});
    }
    if (!group.strips.empty()) chart.groups.push_back(group);
  }
  return {"versions", draw(chart)};
}

}  // namespace

void add_brief(Html& html, const Brief& brief, const StagedStudy& staged) {
  html.remark("{}", brief.scope);
  html.add({Lines{brief.warnings}}, "caveats");
  html.add({Lines{brief.answer}}, "answer");
  html.nest("div class='sides'", [&] {
    html.nest("div", [&] {
      html.figures({versions_figure(staged, {})}, "versions", false);
      html.save(versions_figure(staged, standalone_caption(staged)));
      html.add(brief.mix);
      html.add(brief.tuning);
      html.add(brief.limits, "limits");
    });
    html.nest("div class='rules'", [&] {
      html.add(brief.rules_opening);
      for (const Document& rule : brief.rules) {
        html.nest("div class='rule'", [&] {
          html.nest("div", [&] { html.add({rule.front()}); });
          html.add({rule.back()});
        });
      }
      html.add(brief.rules_ending);
    });
  });
}

}  // namespace study
