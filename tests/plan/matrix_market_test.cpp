#include "bench/plan/matrix_market.hpp"

#include <map>
#include <random>
#include <sstream>

#include "bench/base/text.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using Cells = std::map<std::pair<int, int>, double>;

SparseMatrix parse(const std::string& text) {
  std::istringstream input(text);
  const auto read = [&](std::span<char> into) { return input.readsome(into.data(), into.size()); };
  return parse_matrix_market(read, "m.mtx", 1e6);
}

std::string file(const std::string& kind, const std::string& rest) {
  return "%%MatrixMarket matrix coordinate " + kind + "\n" + rest;
}

// Also checks that the rows are well formed: in range, sorted and without repeats.
Cells cells_of(const SparseMatrix& matrix) {
  Cells cells;
  EXPECT_EQ(std::ssize(matrix.offsets), matrix.rows + 1);
  for (int row = 0; row < matrix.rows; ++row) {
    int previous = -1;
    for (int i = matrix.offsets.at(row); i < matrix.offsets.at(row + 1); ++i) {
      EXPECT_TRUE(previous < matrix.indices.at(i) && matrix.indices.at(i) < matrix.columns);
      previous = matrix.indices.at(i);
      cells[{row, previous}] = matrix.values.at(i);
    }
  }
  return cells;
}

const std::string plain = file("real general", "3 4 3\n1 1 1.5\n1 4 -2000\n3 2 0.25\n");

TEST(MatrixMarket, ReadsTheSameHoweverItWasWritten) {
  const std::string untidy =
      "%%matrixmarket MATRIX Coordinate REAL General\n% note\n\n 3 4 3\n\n1 1 "
      "+.15D+01 % why\n%\n1 4 -2.+003\n3 2 25e-2\n\n";
  const Names spellings{plain,
                        "\xEF\xBB\xBF" + plain,
                        join(split(plain, "\n"), "\r\n"),
                        join(split(plain, "\n"), "\r"),
                        join(split(plain, " "), " \t"),
                        plain.substr(0, plain.size() - 1),
                        untidy,
                        file("real general", "3 4 4\n3 2 0.25\n1 4 -1500\n1 1 1.5\n1 4 -500\n")};
  for (const auto& text : spellings) {
    const SparseMatrix matrix = parse(text);
    EXPECT_EQ(cells_of(matrix), (Cells{{{0, 0}, 1.5}, {{0, 3}, -2000}, {{2, 1}, 0.25}})) << text;
    EXPECT_EQ(matrix.columns, 4);
    EXPECT_FALSE(matrix.symmetric);
  }
}

TEST(MatrixMarket, FieldsAndSymmetries) {
  EXPECT_EQ(cells_of(parse(file("pattern symmetric", "2 2 2\n2 1\n2 2"))),
            (Cells{{{0, 1}, 1}, {{1, 0}, 1}, {{1, 1}, 1}}));
  EXPECT_EQ(cells_of(parse(file("integer skew-symmetric", "2 2 1\n2 1 7"))),
            (Cells{{{0, 1}, -7}, {{1, 0}, 7}}));
  EXPECT_EQ(cells_of(parse(file("real general", "2 2 0"))), Cells{});
  EXPECT_TRUE(parse(file("real general", "3 3 3\n1 2 5\n2 1 5\n1 3 0")).symmetric);
  EXPECT_FALSE(parse(file("real general", "2 2 2\n1 2 5\n2 1 6")).symmetric);
  EXPECT_FALSE(parse(file("real skew-symmetric", "2 2 1\n2 1 7")).symmetric);
}

TEST(MatrixMarket, RefusalsGiveTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1: the file is empty"},
      {"1 1 1\n", "does not start with %%MatrixMarket"},
      {"\x1f\x8b\x08", "compressed"},
      {"%%MatrixMarket matrix array real general\n", "'array'"},
      {file("complex general", "1 1 1\n1 1 1 0"), "line 1: the field is complex"},
      {file("real general", "2 2 3\r\n1 1 1\r\n"),
       "line 3: the file is truncated: it ends after 1 of 3"},
      {file("real general", "2 2 1\n1 1"), "line 3: the value is missing"},
      {file("real general", "2 2 1\n%\n3 1 1"), "line 4: the row index '3' is out of range"},
      {file("real general", "2 2 1\n1 0 1"), "the column index '0' is out of range"},
      {file("real general", "2 2 1\n1 1 1,5"), "'1,5' is not a finite number"},
      {file("real general", "2 2 1\n1 1 nan"), "not a finite number"},
      {file("real general", "2 2 1\n1 1 1 2"), "unexpected '2'"},
      {file("real general", "2 2 1\n1 1 1\n2 2 1"), "line 4: there are more entries"},
      {file("real general", "9 9 1000000000000"),
       "line 2: the header promises a matrix that needs 32.0 TB"},
      {file("real general", "99999999999 9 1"), "is free"},
      {file("real symmetric", "2 3 1"), "must be square"},
      {file("real symmetric", "2 2 2\n1 2 1\n2 1 1"), "both sides of the diagonal"},
      {file("real skew-symmetric", "2 2 1\n1 1 1"), "zeros on its diagonal"},
      {std::string(3 << 20, 'x'), "over 1 MiB"}};
  for (const auto& refused : cases)
    EXPECT_THAT(refusal([&] { parse(refused.first); }), HasSubstr(refused.second));
}

// Long enough to cross the reader's buffer many times.
TEST(MatrixMarket, RandomFilesGiveTheirCells) {
  std::mt19937 random(6);
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    Cells expected;
    std::string text = file("integer general", "150 90 25000\n");
    for (int i = 0; i < 25000; ++i) {
      const auto [row, column, value] =
          std::array<int, 3>{static_cast<int>(random() % 150), static_cast<int>(random() % 90),
                             static_cast<int>(random() % 2000) - 1000};
      expected[{row, column}] += value;
      text += fmt::format("{} {} {}{}", row + 1, column + 1, value, ending);
    }
    EXPECT_EQ(cells_of(parse(text)), expected);
    EXPECT_THAT(refusal([&] { parse(text + "1 1 1"); }), HasSubstr("line 25003:"));
  }
}

TEST(MatrixMarket, DamagedFilesAreWellFormedOrRefusedWithALine) {
  std::mt19937 random(7);
  const std::string alphabet = "0123456789 \t\r\n%+-.eD";
  int accepted = 0;
  for (int trial = 0; trial < 10000; ++trial) {
    std::string text =
        trial % 2 == 0 ? plain : file("real symmetric", "3 3 3\n1 1 2\n2 1 -1\n3 2 4e1\n");
    const std::size_t at = 40 + random() % (text.size() - 40);
    text.replace(at, random() % 3, random() % 4, alphabet[random() % alphabet.size()]);
    try {
      cells_of(parse(text));
      ++accepted;
    } catch (const BadInput& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("m.mtx, line "));
    }
  }
  EXPECT_GT(accepted, 500);
}

using UsersMatrix = InFolder;

TEST_F(UsersMatrix, ServesSpmvAndCg) {
  write("my laplacian.mtx", file("real symmetric", "3 3 5\n1 1 2\n2 1 -1\n2 2 2\n3 2 -1\n3 3 2\n"));
  const Finished run = study(
      "--matrix \"$folder/my laplacian.mtx\" --kernel spmv,cg --impl all --type all --verify-only "
      "--format json");
  EXPECT_EQ(run.code, 0) << run.out;
  EXPECT_THAT(
      run.out,
      testing::ContainsRegex(
          R"("kernel":"cg","type":"f64","size":.3,3.,"steps":1,"input":"my laplacian.mtx")"));
  EXPECT_THAT(run.out, testing::Not(HasSubstr(folder.string())));
}

// Empty rows at both ends, a row that spans several tiles, and values of very different sizes.
TEST_F(UsersMatrix, AwkwardRowsAreRightInEveryVariant) {
  std::string text = file("real general", "9000 7000 7002\n5 1 1e-20\n8000 3 1e20\n");
  for (int column = 1; column <= 7000; ++column)
    text += fmt::format("7 {} {}0.1\n", column, column % 2 == 0 ? "" : "-");
  write("awkward.mtx", text);
  write("zero.mtx", file("real general", "5 4 0\n"));
  for (const char* name : {"awkward.mtx", "zero.mtx"}) {
    const Finished run =
        study(fmt::format("--impl all --type all --verify-only --matrix {}", name));
    EXPECT_EQ(run.code, 0) << run.out;
    EXPECT_THAT(run.out, testing::ContainsRegex("tuned +verified"));
  }
}

TEST_F(UsersMatrix, WhatCgCannotSolveIsSaidPlainly) {
  write("a.mtx", plain);
  write("singular.mtx", file("real symmetric", "2 2 1\n1 1 0\n"));
  const Finished unsymmetric = study("--matrix a.mtx --kernel cg");
  EXPECT_EQ(unsymmetric.code, 2);
  EXPECT_THAT(unsymmetric.errors, HasSubstr("a.mtx is not symmetric"));
  EXPECT_EQ(study("--matrix a.mtx --kernel cg,spmv --verify-only").code, 0);
  EXPECT_THAT(study("--matrix singular.mtx --kernel cg --verify-only").out,
              HasSubstr("not definite"));
  EXPECT_THAT(study("--matrix absent.mtx").errors, HasSubstr("No such file"));
  EXPECT_EQ(study("--matrix a.mtx --kernel stencil").code, 2);
}

}  // namespace
}  // namespace study::test
