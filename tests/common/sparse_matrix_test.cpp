#include "common/sparse_matrix.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

namespace study::test {
namespace {

using Cells = std::map<std::pair<Index, Index>, double>;

double one(Index /*entry*/) { return 1; }

// Also checks that each row fills exactly the room that its offsets give, sorted and in range.
Cells cells_of(const MatrixRows& matrix) {
  Cells cells;
  EXPECT_EQ(matrix.offset(0), 0);
  for (Index row = 0; row < matrix.rows; ++row) {
    std::vector<Entry> entries(matrix.offset(row + 1) - matrix.offset(row) + 1, {-1, 0});
    matrix.fill(row, entries.data());
    EXPECT_EQ(entries.back().column, -1);
    entries.pop_back();
    Index previous = -1;
    for (const auto& [column, value] : entries) {
      EXPECT_TRUE(previous < column && column < matrix.columns)
          << "row " << row << " of " << matrix.rows;
      cells[{row, previous = column}] = value;
    }
  }
  return cells;
}

TEST(SparseMatrix, PoissonIsSymmetricWithAnEntryForEachNeighbour) {
  std::mt19937 random(8);
  for (int trial = 0; trial < 100; ++trial) {
    const auto side = [&] { return 1 + static_cast<Index>(random() % 5); };
    const auto [x, y, z] = std::array{side(), side(), side()};
    const Cells cells = cells_of(poisson_matrix(x, y, z));
    EXPECT_EQ(std::ssize(cells), 7 * x * y * z - 2 * (x * y + y * z + z * x));
    for (const auto& [at, value] : cells) EXPECT_EQ(cells.at({at.second, at.first}), value);
  }
}

TEST(SparseMatrix, TwentySevenPointsAtAnySize) {
  for (const Index rows : {1, 2, 26, 27, 28, 64, 1001}) {
    EXPECT_EQ(std::ssize(cells_of(twenty_seven_point_matrix(rows, one))),
              rows * std::min<Index>(rows, 27));
  }
}

TEST(SparseMatrix, PowerLawHasAFewVeryLongRows) {
  for (const Index rows : {1, 9, 500})
    EXPECT_FALSE(cells_of(power_law_matrix(rows, {1}, one)).empty());
  const MatrixRows matrix = power_law_matrix(200000, {1}, one);
  Index longest = 0;
  for (Index row = 0; row < matrix.rows; ++row)
    longest = std::max(longest, matrix.offset(row + 1) - matrix.offset(row));
  EXPECT_NEAR(static_cast<double>(matrix.offset(matrix.rows)) / 200000, 23, 1);
  EXPECT_GT(longest, 20000);
  EXPECT_LE(longest, longest_power_law_row);
}

}  // namespace
}  // namespace study::test
