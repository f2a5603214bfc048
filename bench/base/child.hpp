// Runs code that may crash or hang in a process of its own. The caller must not have started CUDA
// or OpenMP, since neither survives a fork.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace study {

using Send = std::function<void(const std::string& message)>;

// body(send) runs in the child, and send returns once on_message has dealt with the message here,
// so that this process is idle while the child times. An Error that the body throws is thrown
// here. Whatever the child prints goes to standard error.
//
// Returns the cause if the child died, or if one run of a variant or the problem's own code passed
// the timeout (0 is none).
std::optional<std::string> run_in_child(const std::function<void(const Send&)>& body,
                                        const Send& on_message, double timeout_seconds);

// Ends a child at once with this cause, since cleaning up on a faulted GPU would only abort.
// In any other process it returns.
void abandon_child(const std::string& cause);

}  // namespace study
