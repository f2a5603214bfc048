// Which earlier files an output may replace without keeping them. Each is an
// OutputFile::IsDisposable, and says no when in doubt.
#pragma once

#include <filesystem>
#include <string>

namespace study {

// A results file with no time in it, as --verify-only writes.
bool is_untimed_results(const std::filesystem::path& old, const std::string& content);

// A page, summary or chart that `study report` wrote in the format of `content`. It can be made
// again from the results.
bool is_earlier_report(const std::filesystem::path& old, const std::string& content);

}  // namespace study
