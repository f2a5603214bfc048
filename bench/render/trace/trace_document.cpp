// What `study trace` prints, and in full what `explain` and `report` do.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "bench/analysis/program/trace_caveats.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/trace/trace_tables.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

constexpr std::size_t screen_rows = 5;
constexpr std::size_t screen_findings = 4;
constexpr std::size_t screen_name = 30;
constexpr std::size_t most_rows = 200;
constexpr std::size_t most_operations = 20;
constexpr std::size_t longest_name = 60;
constexpr std::size_t longest_command = 300;

std::string title_of(const FindingText& finding, const Program& program) {
  const std::string saving =
      finding.saving_us
          ? fmt::format("saves about {} ({} of the run)", time_text(*finding.saving_us),
                        percent_text(*finding.saving_us / std::max(1.0, program.run_us())))
          : "the saving cannot be estimated";
  return fmt::format("{}{}: {}", shortened(finding.id, 40), aside(shortened(finding.kernel, 60)),
                     saving);
}

class TraceWriter {
 public:
  TraceWriter(const TraceAnalysis& analysis, Detail detail)
      : analysis_(analysis), trace_(analysis.trace), is_full_(detail == Detail::summary) {}

  Document write() && {
    add_opening();
    if (trace_.has_two_versions()) {
      add_verdict();
    } else {
      add_times(trace_.programs.front());
    }
    add_findings(trace_.programs.back());
    if (trace_.has_two_versions() && is_full_) add_findings(trace_.programs.front());
    return std::move(document_);
  }

 private:
  void add(const Document& more) { append(document_, more); }

  void add_opening() {
    Lines lines;
    for (const Program& program : trace_.programs) {
      const char* role = !trace_.has_two_versions()     ? "Program"
                         : program.role == Role::native ? "Native"
                                                        : "Kokkos";
      const std::string platform = platform_text(program);
      append(lines.lines, {fmt::format("{}: {}", role, shortened(program.command, longest_command)),
                           fmt::format("  {}{}exit status {}", platform,
                                       platform.empty() ? "" : ", ", program.exit)});
    }
    if (!trace_.context.note.empty()) lines.lines.push_back("Note: " + trace_.context.note);
    Names doubts =
        mapped(analysis_.derived.caveats, [](const Caveat& each) { return caveat_sentence(each); });
    append(doubts, analysis_.notes);
    add({lines, Lines{doubts}});
  }

  void add_times(const Program& program) {
    if (program.work.kernels.empty()) return;
    add({time_table(program), kernel_table(program, screen_rows, screen_name),
         spread_table(program, is_full_ ? 10 : 2)});
  }

  void add_verdict() {
    if (const auto& verdict = analysis_.derived.verdict) {
      const auto rounds =
          std::min(trace_.programs[0].wall_samples.size(), trace_.programs[1].wall_samples.size());
      add({Lines{{fmt::format("Kokkos / native: {:.3f} ({}), from {}: {}.", verdict->ratio.value,
                              (verdict->ratio.interval ? "95% interval " : "an interval ") +
                                  interval_text(verdict->ratio),
                              counted(static_cast<Index>(rounds), "untraced round"),
                              verdict_text(verdict->ratio, trace_.context.margin_percent)),
                  "The programs' answers were not verified; check that both solve the same "
                  "problem."}},
           gap_table(*verdict)});
    } else {
      add({Lines{{"There is no verdict, since not every run ended well."}}});
    }
    const auto& pairs = analysis_.derived.pairs;
    if (pairs.empty()) return;
    const auto unpaired =
        all_where(pairs, [](const KernelPair& pair) { return !pair.is_paired(); }).size();
    const auto doubtful =
        all_where(pairs, [](const KernelPair& pair) { return !pair.doubt.empty(); }).size();
    add({pair_table(pairs, screen_rows, screen_name),
         paragraph("{}, of which {} doubtful; {} unpaired.",
                   counted(std::ssize(pairs) - static_cast<Index>(unpaired), "pair"), doubtful,
                   counted(static_cast<Index>(unpaired), "kernel")),
         spread_table(trace_.programs.back(), is_full_ ? 10 : 0)});
  }

  void add_findings(const Program& program) {
    const std::string subject = subject_of(program, trace_);
    const auto findings = findings_in_words(analysis_, program);
    if (program.work.kernels.empty() && findings.empty()) {
      if (!program.processes.empty()) add({paragraph("No kernel of {} was recorded.", subject)});
      return;
    }
    if (findings.empty()) {
      add({paragraph("Findings for {}: nothing worth changing{}.", subject,
                     trace_.complete && program.exit == 0 ? "" : " in what was collected")});
    } else if (findings.front().in_both_versions) {
      add({paragraph("Findings for {}: nothing of its own is worth changing.", subject)});
    } else {
      add({Heading{fmt::format("Findings for {}, largest saving first", subject)}});
    }
    const std::size_t room = is_full_ ? most_rows : screen_findings;
    bool is_among_shared = false;
    for (int number = 0; const FindingText& finding : at_most(room, findings)) {
      if (finding.in_both_versions && !std::exchange(is_among_shared, true))
        add({Heading{"Findings that both versions share"}});
      add({Lines{{fmt::format("{}. {}", ++number, title_of(finding, program)),
                  "  Evidence: " + finding.evidence + ".", "  Change: " + finding.remedy + ".",
                  (finding.saving_us ? "  Basis: " : "  No estimate: ") + finding.basis + "."}}});
    }
    Lines rest;
    if (findings.size() > room)
      rest.lines.push_back(
          fmt::format("And {} more, which study explain shows.", findings.size() - room));
    const auto ranked = analysis_.findings.find(program.role);
    if (is_full_ && ranked != analysis_.findings.end() && !ranked->second.minor.empty()) {
      Names ids;
      for (const Finding& finding : ranked->second.minor) add_once(ids, name_of(finding.symptom));
      rest.lines.push_back(
          fmt::format("Seen, but too small to be worth a change: {}.", listed(ids, 12)));
    }
    add({rest});
  }

  const TraceAnalysis& analysis_;
  const Trace& trace_;
  bool is_full_;
  Document document_;
};

}  // namespace

std::string trace_title(const TraceAnalysis& analysis) {
  return std::filesystem::path(analysis.file).stem();
}

std::string platform_text(const Program& program) {
  const Process& main = program.main_process();
  Names parts;
  if (!program.processes.empty())
    parts.push_back(program.used_gpu() ? main.gpu.name : "on the CPU");
  if (!main.kokkos_version.empty()) parts.push_back("Kokkos " + main.kokkos_version);
  if (program.processes.size() > 1)
    parts.push_back(
        fmt::format("{} {}", program.processes.size(), main.ranks > 1 ? "ranks" : "processes"));
  return shortened(join(parts, ", "), longest_command);
}

Document trace_document(const TraceAnalysis& analysis, Detail detail) {
  return TraceWriter(analysis, detail).write();
}

Document trace_details(const TraceAnalysis& analysis) {
  Document document;
  const auto add = [&](const std::string& heading, const Table& table, std::size_t all_rows) {
    if (table.rows.empty()) return;
    append(document, {Heading{heading}, table});
    if (all_rows > table.rows.size())
      document.emplace_back(paragraph("The trace file has {} more.", all_rows - table.rows.size()));
  };
  const auto& pairs = analysis.derived.pairs;
  add("All pairs, largest gap first", pair_table(pairs, most_rows, longest_name), pairs.size());
  for (const Program& program : analysis.trace.programs) {
    const std::string subject = subject_of(program, analysis.trace);
    const auto& [activity, kernels, operations] = program.work;
    add("Kernels of " + subject, kernel_table(program, most_rows, longest_name), kernels.size());
    add("Fences, copies and allocations of " + subject, operation_table(program, most_operations),
        operations.size());
    add("Processes of " + subject, process_table(program, most_rows), program.processes.size());
  }
  return document;
}

}  // namespace study
