// Gives the collector a moment to save before a signal ends the process. A handler may do almost
// nothing itself, so it wakes the saving thread and waits for that.
#pragma once

#include <chrono>

namespace study {

// Each signal is caught once, and then goes to whatever would have had it.
void catch_fatal_signals();

// False if none came in that time.
bool wait_for_fatal_signal(std::chrono::nanoseconds longest);
void let_fatal_signal_proceed();

}  // namespace study
