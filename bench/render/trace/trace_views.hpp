// The views of traces. Each is a pure function of them.
#pragma once

#include <cstdint>
#include <string>

#include "bench/analysis/gates/trace_comparison.hpp"
#include "bench/base/format.hpp"
#include "bench/render/document.hpp"

namespace study {

// The summary has every finding, and the screen only the first few.
enum class Detail : std::uint8_t { one_screen, summary };

Document trace_document(const TraceAnalysis& analysis, Detail detail);
Document trace_details(const TraceAnalysis& analysis);  // the long tables

std::string render_json(const TraceAnalysis& analysis);  // the trace file

// A record for each kernel, and one for each finding.
Table kernel_records(const TraceAnalyses& traces);
Table finding_records(const TraceAnalysis& analysis, Format format);

std::string render_trace_comparison(const TraceComparison& comparison, Format format);

// In the JSON trace event format, which Perfetto and chrome://tracing open.
std::string render_timeline(const std::vector<ProcessTimeline>& timelines);

std::string trace_title(const TraceAnalysis& analysis);  // from its file's name

// "NVIDIA H100, Kokkos 5.0.2, 4 ranks"
std::string platform_text(const Program& program);

}  // namespace study
