// The words for how a child process ended.
#pragma once

#include <string>

namespace study {

std::string describe_ending(int wait_status);

// The end of what it printed, on one line and without a backtrace. May be empty.
std::string last_words(const std::string& output);

}  // namespace study
