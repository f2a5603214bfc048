// Where in the user's source a kernel stands.
#pragma once

#include <map>

#include "bench/trace/part.hpp"
#include "bench/trace/program_run.hpp"

namespace study {

// False for the files of Kokkos, of CUDA and of the compiler.
bool is_the_users(const std::string& path);

// "flux.cpp:52". It has no folders, since traces get shared.
std::string source_text(const std::string& path, long line);

// By symbol, the user's line that makes each launch, if the host's code was built with -g.
std::map<std::string, std::string> lines_of_launches(const ProgramRunner& runner,
                                                     const std::vector<LaunchArguments>& launches);

}  // namespace study
