#pragma once

#include <vector>

#include "common/sparse_matrix.hpp"

namespace study {

struct Triplet {
  int row;  // from 0
  int column;
  double value;
};

// Sorts the entries into compressed rows and adds up repeated ones, in linear time.
SparseMatrix compress(Index rows, Index columns, std::vector<Triplet> triplets);

}  // namespace study
