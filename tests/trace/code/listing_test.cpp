#include "bench/trace/code/listing.hpp"

#include <gmock/gmock.h>

#include <random>

#include "bench/base/paths.hpp"
#include "bench/trace/code/cubin.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;

constexpr auto two_kernels = R"(	.target	sm_80
.text.flux:
	//## File "/opt/kokkos/include/Cuda/Kokkos_Cuda_KernelLaunch.hpp", line 80
        /*0000*/                   MOV R1, c[0x0][0x28] ;
	//## File "/home/me/helpers.hpp", line 3 inlined at "/home/me/my app/flux.cpp", line 54
	//## File "/home/me/my app/flux.cpp", line 54 inlined at "/opt/kokkos/include/Cuda/Kokkos_Cuda_Parallel_Range.hpp", line 60
	//## File "/opt/kokkos/include/Cuda/Kokkos_Cuda_Parallel_Range.hpp", line 60
.L_x_1:
        /*0010*/              @!P0 IADD3 R2, P1, R2.reuse, 0x8, RZ ;
	//## File "/home/me/my app/flux.cpp", line 52 inlined at "/opt/kokkos/include/Cuda/Kokkos_Cuda_Parallel_Range.hpp", line 60
	//## File "/opt/kokkos/include/Cuda/Kokkos_Cuda_Parallel_Range.hpp", line 60
        /*0020*/                   LDG.E.64 R2, [R2.64+0x8] ;
.text.bare:
        /*0000*/                   EXIT ;
)";

TEST(Listing, HasEachKernelsInstructions) {
  const Listing flux = read_listings(two_kernels).at("flux");
  EXPECT_EQ(flux.capability, 80);
  ASSERT_EQ(flux.instructions.size(), 3U);
  const Instruction& add = flux.instructions[1];
  EXPECT_EQ(add.label, ".L_x_1");
  EXPECT_EQ(add.guard, "!P0");
  EXPECT_THAT(add.operands, ElementsAre("R2", "R2", "0x8", "RZ"));
  EXPECT_THAT(flux.instructions[2].modifiers, ElementsAre("E", "64"));
}

TEST(Listing, GivesTheFirstLineOfTheKernelsOwnBodyWithoutItsFolders) {
  const auto listings = read_listings(two_kernels);
  EXPECT_EQ(listings.at("flux").source, "flux.cpp:52");
  EXPECT_EQ(listings.at("bare").source, "");
}

// A module is an ELF file, as a library of the host is.
TEST(Cubin, ListsItsFunctionsAndSurvivesDamage) {
  const std::string whole = read_file(STUDY_TOOL);
  EXPECT_THAT(functions_in(whole), testing::Contains(testing::Key("kokkosp_begin_parallel_for")));
  EXPECT_THAT(functions_in("no module"), testing::IsEmpty());
  std::mt19937 random(5);
  for (int trial = 0; trial < 100; ++trial) {
    std::string damaged = whole;
    for (int edit = 0; edit < 40; ++edit)
      damaged[damaged.size() - 1 - random() % 2500] = static_cast<char>(random());
    for (const auto& [name, index] : functions_in(damaged)) EXPECT_LT(index, damaged.size());
  }
}

}  // namespace
}  // namespace study::test
