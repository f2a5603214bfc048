#include "common/algorithms/product_plan.hpp"

#include <gmock/gmock.h>

#include <random>

namespace study::test {
namespace {

TEST(TileShares, CoverEveryTileAlongAllOfKOnce) {
  std::mt19937 random(1);
  const auto up_to = [&](unsigned most) { return static_cast<int>(1 + random() % most); };
  int shared = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const int down = up_to(30);
    const int across = up_to(30);
    const int k = up_to(trial % 2 == 0 ? 300 : 20000);
    const TileShares shares({down, across, k, 32, 128, 8 << trial % 3, up_to(150), up_to(10)});
    std::vector<int> reached(down * across);
    for (unsigned block = 0; block < shares.blocks(); ++block) {
      const TileShares::Share share = shares.of_block(block, k);
      int& end = reached.at(share.tile_row * across + share.tile_column);
      ASSERT_EQ(share.first, end);
      ASSERT_GT(share.length, 0);
      end += share.length;
    }
    ASSERT_THAT(reached, testing::Each(k));
    shared += shares.parts > 1 ? 1 : 0;
  }
  EXPECT_GT(shared, 50);
}

TileShares on_132_multiprocessors(Index down, Index across, Index k) {
  return TileShares({down, across, k, 128, 128, 16, 132, 2});
}

TEST(TileShares, CutOnlyTheTilesThatWouldLeaveMostOfTheGpuIdle) {
  const TileShares ragged = on_132_multiprocessors(24, 24, 3000);
  EXPECT_EQ(ragged.whole_tiles, 4 * 132U);
  EXPECT_EQ(ragged.parts, 5U);
  EXPECT_EQ(on_132_multiprocessors(32, 32, 4096).parts, 1U);
  EXPECT_EQ(on_132_multiprocessors(24, 24, 64).parts, 1U);
  EXPECT_GE(on_132_multiprocessors(1, 2, 100000).blocks(), 132);
}

}  // namespace
}  // namespace study::test
