// What `study trace` prints, and in full what `explain` and `report` do.
#include <algorithm>
#include <filesystem>
#include <utility>

#include "bench/analysis/program/trace_caveats.hpp"
#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/finding_words.hpp"
#include "bench/render/short_names.hpp"
#include "bench/render/trace/loop_words.hpp"
#include "bench/render/trace/speed_views.hpp"
#include "bench/render/trace/trace_tables.hpp"
#include "bench/render/trace/trace_views.hpp"

namespace study {
namespace {

constexpr std::size_t screen_rows = 5;
constexpr std::size_t screen_findings = 4;
constexpr std::size_t screen_gaps = 3;
constexpr std::size_t screen_name = 36;
constexpr std::size_t screen_regions = 8;
constexpr std::size_t most_rows = 200;
constexpr std::size_t most_operations = 20;
constexpr std::size_t longest_name = 60;
constexpr std::size_t longest_command = 300;

bool is_outside_the_loop(const FindingText& finding) {
  return finding.phase.value_or(PhaseKind::loop) != PhaseKind::loop;
}

bool is_unexplained(const FindingText& finding) {
  return finding.id == name_of(Symptom::unexplained);
}

std::string title_of(const FindingText& finding, const Program& whole, const Program& judged) {
  const bool is_outside = is_outside_the_loop(finding);
  // The saving comes from the traced run, and so does what it is a share of.
  const double of_us = whole.phases.empty() ? whole.run_us()
                       : is_outside         ? whole.traced_wall_us
                                            : judged.working_us();
  const char* of = whole.phases.empty() || is_outside ? "run"
                   : whole.loop                       ? "loop"
                                                      : "time from the first kernel to the last";
  const std::string saving =
      finding.saving_us
          ? fmt::format("saves about {} ({} of the {})", time_text(*finding.saving_us),
                        percent_text(*finding.saving_us / std::max(1.0, of_us)), of)
      : is_unexplained(finding)
          ? fmt::format("nothing accounts for {} of the {}",
                        percent_text(finding.covers_us / std::max(1.0, of_us)), of)
          : "the saving cannot be estimated";
  // A CUDA kernel is its own enclosing function.
  const bool has_source = !finding.source.empty() && finding.source != finding.kernel + "()";
  return fmt::format(
      "{}{}{}: {}", shortened(finding.id, 40),
      aside(short_name(finding.kernel, 60) +
            (has_source ? ", in " + short_name(finding.source, 60) : "")),
      is_outside ? " in the " + name_of(finding.phase.value_or(PhaseKind::loop)) : "", saving);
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
      add_times(analysis_.listed.front(), analysis_.judged.front());
    }
    add({mpi_table(analysis_.judged.back(), is_full_ ? most_operations : screen_gaps)});
    if (!is_full_) add({region_table(trace_.programs.back(), screen_regions)});
    add_findings(trace_.programs.size() - 1);
    if (trace_.has_two_versions() && is_full_) add_findings(0);
    add_what_needs_a_gpu();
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
    if (!analysis_.kernels.empty())
      doubts.push_back(
          fmt::format("Only the kernels that match {} are listed.", listed(analysis_.kernels)));
    add({lines, Lines{doubts}, loop_lines(trace_)});
  }

  void add_times(const Program& program, const Program& judged) {
    if (program.work.kernels.empty()) return;
    add({round_lines(program), time_table(program, judged),
         speed_table(judged, "kernel", screen_rows, screen_name), speed_legend(judged),
         spread_table(judged.processes.size() > 1 ? judged : program, is_full_ ? 10 : 2)});
  }

  void add_what_needs_a_gpu() {
    const Program& program = trace_.programs.back();
    if (program.work.kernels.empty() || program.processes.empty() || program.used_gpu()) return;
    add(
        {paragraph("This ran on a CPU. These checks need a GPU, and were not made: all that lies "
                   "within a kernel, "
                   "launch-bound kernels, fences, and results that the host waits for.")});
  }

  void add_verdict() {
    if (const auto& verdict = analysis_.derived.verdict) {
      add({verdict_lines(trace_, *verdict), gap_table(*verdict), phase_table(trace_)});
    } else {
      add({Lines{{"There is no verdict, since not every run ended well."}}});
    }
    const auto& pairs = analysis_.derived.pairs;
    if (pairs.empty()) return;
    const auto unpaired =
        all_where(pairs, [](const KernelPair& pair) { return !pair.is_paired(); }).size();
    const auto doubtful =
        all_where(pairs, [](const KernelPair& pair) { return !pair.doubt.empty(); }).size();
    const auto timed = all_where(
        pairs, [](const KernelPair& pair) { return pair.native_us + pair.kokkos_us > 0; });
    add({pair_table(timed, screen_rows, screen_name),
         paragraph("{}, of which {} doubtful; {} unpaired.",
                   counted(std::ssize(pairs) - static_cast<Index>(unpaired), "pair"), doubtful,
                   counted(static_cast<Index>(unpaired), "kernel")),
         gap_lines(timed, is_full_ ? most_operations : screen_gaps),
         spread_table(analysis_.judged.back(), is_full_ ? 10 : 0)});
    for (const Program& judged : analysis_.judged) {
      if (!judged.used_gpu()) continue;
      add({speed_table(judged, "kernel of " + subject_of(judged, trace_),
                       is_full_ ? 2 * screen_rows : screen_gaps, screen_name)});
    }
    add({speed_legend(analysis_.judged.back())});
  }

  void add_first_words(const Program& program, const std::vector<FindingText>& findings) {
    const std::string subject =
        (analysis_.kernels.empty() ? "" : "those kernels of ") + subject_of(program, trace_);
    // On a CPU, nothing within a kernel is judged.
    const char* where =
        program.used_gpu() || program.processes.empty() ? "" : " between its kernels";
    if (findings.empty()) {
      add({paragraph("Findings for {}: nothing worth changing{}{}.", subject, where,
                     trace_.complete && program.exit == 0 ? "" : " in what was collected")});
    } else if (is_outside_the_loop(findings.front())) {
      add({paragraph("Findings for {}: nothing worth changing {}.", subject,
                     program.loop ? "in the time loop" : "from its first kernel to its last")});
    } else if (findings.front().in_both_versions) {
      add({paragraph("Findings for {}: nothing of its own is worth changing.", subject)});
    } else {
      add({Heading{fmt::format("Findings for {}, largest saving first", subject)}});
    }
  }

  void add_findings(std::size_t index) {
    const Program& program = analysis_.listed[index];
    const std::string subject = subject_of(program, trace_);
    const auto findings = findings_in_words(analysis_, program);
    if (program.work.kernels.empty() && findings.empty()) {
      if (!program.processes.empty()) add({paragraph("No kernel of {} was recorded.", subject)});
      return;
    }
    add_first_words(program, findings);
    const std::size_t room = is_full_ ? most_rows : screen_findings;
    bool is_among_shared = false;
    bool is_outside = false;
    for (int number = 0; const FindingText& finding : at_most(room, findings)) {
      if (finding.in_both_versions && !std::exchange(is_among_shared, true))
        add({Heading{"Findings that both versions share"}});
      if (is_outside_the_loop(finding) && !std::exchange(is_outside, true))
        add({Heading{"Findings that cost a run only once"}});
      Lines lines{
          {fmt::format("{}. {}", ++number, title_of(finding, program, analysis_.judged[index])),
           "  Evidence: " + finding.evidence + ".", "  Change: " + finding.remedy + "."}};
      if (!is_unexplained(finding))
        lines.lines.push_back((finding.saving_us ? "  Basis: " : "  No estimate: ") +
                              finding.basis + ".");
      add({lines});
    }
    Lines rest;
    if (findings.size() > room)
      rest.lines.push_back(
          fmt::format("And {} more, which study explain shows.", findings.size() - room));
    const auto ranked = analysis_.findings.find(program.role);
    if (is_full_ && ranked != analysis_.findings.end()) {
      Names ids;
      for (const Finding& finding : ranked->second.minor) {
        if (finding.symptom != Symptom::unexplained) add_once(ids, name_of(finding.symptom));
      }
      if (!ids.empty())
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
  if (program.processes.size() > 1) parts.push_back(processes_text(program));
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
  for (const Program& program : analysis.listed) {
    const std::string subject = subject_of(program, analysis.trace);
    const auto& [activity, kernels, operations, regions] = program.work;
    add("Regions of " + subject, region_table(program, most_rows), regions.size());
    add(fmt::format("Kernels of {}{}", subject, program.phases.empty() ? "" : ", in the whole run"),
        kernel_table(program, most_rows, longest_name), kernels.size());
    const Program& judged = analysis.judged.at(&program - analysis.listed.data());
    if (judged.used_gpu())
      add(fmt::format("Bandwidth of the kernels of {}{}", subject,
                      judged.loop ? ", in the time loop" : ""),
          speed_table(judged, "kernel", most_rows, longest_name), 0);
    add("Fences, copies and allocations of " + subject, operation_table(program, most_operations),
        operations.size());
    add("Processes of " + subject, process_table(program, most_rows), program.processes.size());
  }
  return document;
}

}  // namespace study
