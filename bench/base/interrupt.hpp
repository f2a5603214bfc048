// Ctrl-C and SIGTERM only set a flag, so that a run can stop between samples and save its work.
#pragma once

namespace study {

// Not a std::exception, so that no handler mistakes it for a variant's failure.
struct Interrupted {};

void catch_interrupts();
int interrupting_signal();  // 0 until one arrives
void throw_if_interrupted();

}  // namespace study
