#include "bench/plan/compress.hpp"

#include <numeric>

namespace study {
namespace {

// A stable counting sort.
std::vector<Triplet> sorted_by(int Triplet::*key, Index keys,
                               const std::vector<Triplet>& triplets) {
  std::vector<int> next(keys + 1);
  for (const Triplet& triplet : triplets) ++next[triplet.*key + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Triplet> sorted(triplets.size());
  for (const Triplet& triplet : triplets) sorted[next[triplet.*key]++] = triplet;
  return sorted;
}

// Going through the rows in order meets each column's entries in the order of its mirror row.
bool is_symmetric(const SparseMatrix& matrix) {
  if (matrix.rows != matrix.columns) return false;
  std::vector<int> next = matrix.offsets;
  const auto skip_zeros = [&](int row) {
    while (next[row] < matrix.offsets[row + 1] && matrix.values[next[row]] == 0) ++next[row];
  };
  for (int row = 0; row < matrix.rows; ++row) {
    for (int i = matrix.offsets[row]; i < matrix.offsets[row + 1]; ++i) {
      if (matrix.values[i] == 0) continue;
      const int column = matrix.indices[i];
      skip_zeros(column);
      const int mirror = next[column]++;
      if (mirror == matrix.offsets[column + 1] || matrix.indices[mirror] != row ||
          matrix.values[mirror] != matrix.values[i])
        return false;
    }
  }
  return true;
}

}  // namespace

SparseMatrix compress(Index rows, Index columns, std::vector<Triplet> triplets) {
  triplets = sorted_by(&Triplet::column, columns, triplets);
  triplets = sorted_by(&Triplet::row, rows, triplets);
  SparseMatrix matrix;
  matrix.rows = rows;
  matrix.columns = columns;
  matrix.offsets.resize(rows + 1);
  matrix.indices.reserve(triplets.size());
  matrix.values.reserve(triplets.size());
  for (const auto& [row, column, value] : triplets) {
    int& length = matrix.offsets[row + 1];
    if (length > 0 && matrix.indices.back() == column) {
      matrix.values.back() += value;
      continue;
    }
    ++length;
    matrix.indices.push_back(column);
    matrix.values.push_back(value);
  }
  std::partial_sum(matrix.offsets.begin(), matrix.offsets.end(), matrix.offsets.begin());
  matrix.symmetric = is_symmetric(matrix);
  return matrix;
}

}  // namespace study
