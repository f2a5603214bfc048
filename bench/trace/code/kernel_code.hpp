// Adds to a run's kernels what their arguments and their machine code say of them.
#pragma once

#include <filesystem>

#include "bench/trace/part.hpp"
#include "bench/trace/program_run.hpp"

namespace study {

// Only what the arguments say, which takes no time.
void read_kernel_arguments(std::vector<ProcessPart>& parts);

// Reads the modules that the processes left in the folder. Returns why it could not, or nothing.
std::string read_kernel_code(const ProgramRunner& runner, const std::filesystem::path& folder,
                             std::vector<ProcessPart>& parts);

}  // namespace study
