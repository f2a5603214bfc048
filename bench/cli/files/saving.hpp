// Naming and writing output files. See "Output files" in docs/reference.md.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "bench/base/output_file.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

// For a run or a trace without --out. The process number keeps two runs of one second apart.
std::filesystem::path default_path(const std::string& date, const std::string& subject);

// run.json becomes run.shard-0-of-2.json. A pipe or a device stays what it is.
std::filesystem::path numbered(const std::filesystem::path& path, const Shard& shard,
                               bool without_count = false);

// Writes the file, and says so unless it is standard output.
void save_file(OutputFile& file, const std::string& text);

// Says why on standard error if the writing throws.
bool succeeds(const std::function<void()>& write);

// Saves the text of a failed save in the temporary folder, so that the run is not lost.
void rescue(const std::string& text, const std::filesystem::path& name, const Names& inputs);

// A page, a chart or Markdown, with its hash in a closing comment.
std::string sealed(const std::string& text);

// These two are each an OutputFile::IsDisposable, and say no when in doubt.
// A results file with no time in it, as --verify-only writes.
bool is_untimed_results(const std::filesystem::path& old);
// A sealed text that nobody has changed since.
bool is_unedited_report(const std::filesystem::path& old);

}  // namespace study
