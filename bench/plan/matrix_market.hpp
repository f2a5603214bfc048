// Matrix Market coordinate files. Errors are BadInput, with the file's name, the line and the
// cause.
#pragma once

#include <string>

#include "bench/plan/packed_file.hpp"
#include "common/sparse_matrix.hpp"

namespace study {

SparseMatrix parse_matrix_market(const ReadBytes& read, const std::string& name, double free_bytes);

// The file may be packed; see packed_file.hpp.
SparseMatrix read_matrix_market(const std::string& path);

}  // namespace study
