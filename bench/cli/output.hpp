#pragma once

#include <string>

#include "bench/analysis/gates/gate.hpp"
#include "bench/analysis/program/trace_analysis.hpp"
#include "bench/base/output_file.hpp"
#include "bench/plan/options.hpp"

namespace study {

// Throws an Error if standard output cannot take it.
void print(const std::string& text);

// If an output file took standard output, this goes to standard error, so that the JSON there
// stays whole; a second copy of the JSON goes nowhere.
void print_results(const Results& results, Format format, bool output_is_taken);

// Writes the file, and says so unless it is standard output.
void save_file(OutputFile& file, const std::string& text);

// run.json becomes run.shard-0-of-2.json. A pipe or a device stays what it is.
std::filesystem::path numbered(const std::filesystem::path& path, const Shard& shard);

// Says why on standard error if the writing throws.
bool succeeds(const std::function<void()>& write);

// False if `save` failed. The text then goes to the temporary folder, so that the run is not lost.
bool save_or_rescue(const std::function<void()>& save, const std::string& text,
                    const std::filesystem::path& rescue_name, const Names& inputs = {});

// A trace's caveats and notes on standard error, since records have no place for them.
void warn_of(const TraceAnalysis& analysis);

// The same for a run's caveats, if the format is for scripts.
void warn_beside_records(Format format, const Names& caveats);

// Repeats on standard error the warnings that a document holds, if the user may not see that.
void warn_unless_shown(const Names& warnings, Format format);

// As print_results(), for a trace's screen, or for its file or its kernels if the format is for
// scripts.
void print_trace(const TraceAnalysis& analysis, Format format, bool output_is_taken);

// Says on standard error how a gate decided, and returns the exit code.
int announce(const Gate& gate);

// Brings an experiment's conclusion up to date with its rows, before they are saved or shown.
void draw_conclusion(Results& results);

}  // namespace study
