#pragma once

#include <vector>

#include "bench/results/joining.hpp"

namespace study {

// Where different matrices of one size have one name, adds the start of each one's hash to that
// name, "m.mtx #1f0c2a9e", which makes them different cases in every view. A row from a file that
// records no hash keeps its name, and so matches as long as the name means one matrix.
void tell_matrices_apart(std::vector<ResultsFile>& files);

}  // namespace study
