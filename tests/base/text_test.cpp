#include "bench/base/text.hpp"

#include <gmock/gmock.h>

namespace study::test {
namespace {

TEST(Text, NumbersAndPaths) {
  EXPECT_EQ(bytes_text(2147483648.0), "2.15 GB");
  EXPECT_EQ(time_text(3.456), "3.46 us");
  EXPECT_EQ(time_text(12345), "12.3 ms");
  EXPECT_EQ(without_folders("-O3 -I/home/ann/include at /home/ann/a.hpp:7 in GB/s"),
            "-O3 -Iinclude at a.hpp:7 in GB/s");
}

TEST(Text, ARelativePathLosesItsFoldersAsAnAbsoluteOneDoes) {
  for (const std::string folders :
       {"/home/ann/", "./build/", "../../", "~/runs/", "build/cuda/", "$HOME/runs/"}) {
    for (const std::string before : {"", "--deck=", "'", "(", "<", "a,"})
      EXPECT_EQ(without_folders(fmt::format("run {}{}app", before, folders)),
                fmt::format("run {}app", before));
  }
  EXPECT_EQ(without_folders("-I../src/include -isystem/opt/lib ./app"),
            "-Iinclude -isystemlib ./app");
}

}  // namespace
}  // namespace study::test
