// Names that a person can read and find in the source, for kernels that have no label.
#pragma once

#include <string>
#include <vector>

#include "bench/trace/part.hpp"

namespace study {

// The label if the user gave one. Otherwise "axpy<double>" for a CUDA kernel or a functor, and
// "advect lambda 2" for the second lambda in the function `advect`.
std::string readable_name(const std::string& label, const std::string& symbol);

// For a kernel whose label is not known. One of Kokkos's is named by its pattern and its functor,
// as in "parallel_for AddElements<float>".
std::string name_of_symbol(const std::string& symbol);

// "advect()" for a lambda in that function or a CUDA kernel of that name, or "Flux::operator()".
std::string enclosing_function(const std::string& symbol);

// Names the kernels alike in all parts, with " #2" on a second kernel of one name, and names the
// kernel that each operation follows. Each kernel also gets its policy and its author.
void name_kernels(std::vector<ProcessPart>& parts);

}  // namespace study
