// Launch bounds follow the GPU. tests/launch_check/ tries them against Kokkos's own checks.
#include "common/architecture.hpp"

#include <gtest/gtest.h>

#include <random>

#include "bench/experiments/experiment.hpp"
#include "common/algorithms/scan_tile.hpp"

namespace study::test {
namespace {

TEST(ResidentBlocks, OfTheScanFollowEachGpusSharedMemory) {
  for (const auto& [capability, blocks] : {std::pair{70, 2},
                                           {75, 1},
                                           {80, 4},
                                           {86, 2},
                                           {89, 2},
                                           {90, 5},
                                           {100, 5},
                                           {120, 2},
                                           {999, 1}})
    EXPECT_EQ(
        resident_blocks(5, scan_threads, sizeof(ScanTile<double>), multiprocessor_of(capability)),
        blocks)
        << capability;
}

TEST(ResidentBlocks, AlwaysFit) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 10000; ++trial) {
    const Multiprocessor room = multiprocessor_of(60 + static_cast<int>(random() % 62));
    const int wanted = 1 + static_cast<int>(random() % 40);
    const int threads = 1 + static_cast<int>(random() % 1024);
    const int shared = static_cast<int>(random() % (48 << 10));
    const int blocks = resident_blocks(wanted, threads, shared, room);
    ASSERT_GE(blocks, 1);
    ASSERT_LE(blocks, std::min(wanted, room.blocks));
    ASSERT_LE(blocks * threads, room.threads);
    ASSERT_LE(blocks * (shared + 1024 + 8 * (threads + 2)), room.shared_kib << 10);
  }
}

TEST(NearestTile, KeepsTheContiguousSideLongest) {
  EXPECT_EQ(nearest_tile({32, 32}, 1024), (Block{32, 32}));
  EXPECT_EQ(nearest_tile({32, 32}, 512), (Block{32, 16}));
  EXPECT_EQ(nearest_tile({32, 4, 4}, 16), Block{16});
}

}  // namespace
}  // namespace study::test
