#include "common/algorithms/scan_tile.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <random>

namespace study::test {
namespace {

struct PlainAccess {
  static std::uint64_t load(const std::uint64_t* from) { return *from; }
  static void store(std::uint64_t* to, std::uint64_t word) { *to = word; }
};

// One tile at a time, so none that is waited for ever comes.
TEST(ScanTile, IsRightInAnyOrderOfBlocks) {
  constexpr Index tiles = scan_threads + 40;
  constexpr Index n = tiles * ScanTile<double>::elements - 5;
  std::vector<double> in(n);
  for (Index i = 0; i < n; ++i) in[i] = static_cast<double>(i % 7 - 2);
  std::vector<double> out(n);
  study::Setup setup({{n}}, {in.data(), out.data()});
  const ScanArrays<Pointers, double> p{Scan<double>(setup)};
  using Sums = PublishedSums<Pointers, double, PlainAccess>;
  std::vector<std::uint64_t> words(Sums::words_for(tiles));
  std::fill(words.begin() + std::ssize(words) / 2, words.end(), 1);
  const Sums published(words.data(), tiles, 3);

  std::vector<Index> order(tiles);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937(9));
  const auto tile = std::make_unique<ScanTile<double>>();
  for (const Index index : order) {
    for (unsigned t = 0; t < scan_threads; ++t) tile->load(p, index, t);
    for (unsigned t = 0; t < scan_threads; ++t) tile->sum_runs(t);
    for (unsigned t = 0; t < scan_threads; ++t) tile->sum_groups_of_runs(t);
    for (unsigned t = 0; t < scan_threads; ++t) tile->look_back(p, published, index, t);
    for (unsigned t = 0; t < scan_threads; ++t) tile->sum_groups_of_earlier(t);
    for (unsigned t = 0; t < scan_threads; ++t) tile->scan_runs(published, index, t);
    for (unsigned t = 0; t < scan_threads; ++t) tile->store(p, index, t);
  }
  std::partial_sum(in.begin(), in.end(), in.begin());
  EXPECT_TRUE(out == in);
  // It has cleared each tile's two words for the next run.
  EXPECT_EQ(std::count(words.begin() + std::ssize(words) / 2, words.end(), 0), 2 * tiles);
}

}  // namespace
}  // namespace study::test
