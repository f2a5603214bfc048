// What the running program knows of itself.
#pragma once

#include <filesystem>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

// With its id, and with no folder in its flags.
BuildInfo this_build();

std::string date_now();  // in UTC, as files record it

// Adds what the workloads of its rows declare.
void add_declarations(Results& results);

// The files that hold a workload's native and Kokkos variants. None for an unknown workload.
std::vector<Source> sources_of(const std::string& kernel);

// The folder of the CMake package that came with this program, or empty.
std::filesystem::path package_folder();

}  // namespace study
