// From machine code and arguments to what a launch does with its arrays.
#include "bench/trace/code/array_use.hpp"

#include <gmock/gmock.h>

#include <random>

#include "bench/base/text.hpp"

namespace study::test {
namespace {

constexpr std::uint64_t in = 0x7f0000000000;
constexpr std::uint64_t out = 0x7f0010000000;
constexpr double array_bytes = 1 << 20;

LaunchArguments arguments_of(const std::vector<std::uint64_t>& words) {
  return {.parameters = {reinterpret_cast<const char*>(words.data()), 8 * words.size()},
          .reached = {{in, 1 << 20, "in"}, {out, 1 << 20, "out"}}};
}

// R0 is the thread's index in the grid, R2 and R4 are the first two arguments, and UR8 the third.
Listing listing_of(const std::string& body) {
  std::string text = ".target sm_90\n.text.k:\n";
  for (const std::string& line :
       split("S2R R0, SR_TID.X; S2UR UR4, SR_CTAID.X; LDC R7, c[0x0][RZ]; IMAD R0, R7, UR4, R0;"
             "LDC.64 R2, c[0x0][0x210]; LDC.64 R4, c[0x0][0x218]; ULDC UR8, c[0x0][0x220];" +
                 body,
             ";"))
    text += line.ends_with(':') ? line + "\n" : "/*0000*/ " + line + " ;\n";
  return read_listings(text).at("k");
}

ArrayUse use_of(const std::string& body,
                const LaunchArguments& arguments = arguments_of({in, out, 100}),
                Block block = {256}) {
  return array_use(accesses_in(listing_of(body), arguments, block), arguments, block)
      .value_or(ArrayUse{});
}

constexpr auto load = "LDG.E.64 R8, desc[UR6][R2.64]";
const std::string doubles = "IMAD.WIDE R2, R0, 0x8, R2; LEA R4, P0, R0, R4, 0x3;";

TEST(ArrayUse, AnArrayThatIsReadAndWrittenMovesTwice) {
  const std::string store = "; STG.E.64 desc[UR6][R4.64], R8";
  EXPECT_EQ(use_of(doubles + load + store).moved_bytes, 2 * array_bytes);
  const ArrayUse update = use_of(doubles + load + "; LDG.E.64 R10, desc[UR6][R4.64]" + store);
  EXPECT_EQ(update.moved_bytes, 3 * array_bytes);
  EXPECT_EQ(update.sector_use, 1);
  EXPECT_EQ(update.element_bytes, 8);
}

TEST(ArrayUse, AnArrayThatIsOnlyCapturedMovesNothing) {
  EXPECT_EQ(use_of(doubles + load).moved_bytes, array_bytes);
}

TEST(ArrayUse, TwoArraysOfOnePoolCountOnceEach) {
  EXPECT_EQ(
      use_of(doubles + load + "; STG.E.64 desc[UR6][R4.64], R8", arguments_of({in, in + (1 << 19)}))
          .moved_bytes,
      array_bytes);
}

TEST(ArrayUse, OfAnArrayOfStructsOnlyTheFieldsCount) {
  const ArrayUse use = use_of(
      "IMAD.WIDE R2, R0, 0x40, R2; LDG.E.64 R8, desc[UR6][R2.64+0x8]; LDG.E.64 R8, "
      "desc[UR6][R2.64+0x30]");
  EXPECT_EQ(use.moved_bytes, array_bytes / 4);
  EXPECT_EQ(use.sector_use, 0.25);
  EXPECT_EQ(use.stride_bytes, 64);
  EXPECT_EQ(use.strided, "in");
  EXPECT_TRUE(use.is_of_structs);
}

TEST(ArrayUse, ASmallStructThatIsReadWholeWastesNothing) {
  const std::string first_field = std::string("IMAD.WIDE R2, R0, 0x10, R2;") + load;
  EXPECT_EQ(use_of(first_field).sector_use, 0.5);
  EXPECT_EQ(use_of(first_field + "; LDG.E.64 R8, desc[UR6][R2.64+0x8]").sector_use, 1);
}

TEST(ArrayUse, RowsAreMovedWholeWhetherAnArgumentOrALoopShowsThem) {
  const ArrayUse by_argument =
      use_of(std::string("IMAD R0, R0, UR8, RZ; IMAD.WIDE R2, R0, 0x8, R2;") + load);
  EXPECT_EQ(by_argument.moved_bytes, array_bytes);
  EXPECT_EQ(by_argument.stride_bytes, 800);
  const ArrayUse by_loop = use_of(std::string("IMAD.WIDE R2, R0, 0x100, R2;.L_x_1:;") + load +
                                  "; IADD3 R2, P0, R2, 0x8, RZ; @P1 BRA `(.L_x_1)");
  EXPECT_EQ(by_loop.moved_bytes, array_bytes);
  EXPECT_FALSE(by_loop.is_of_structs);
}

TEST(ArrayUse, TheStrideIsBetweenNeighboursEvenIfTheNextRowOfTheBlockIsCloser) {
  const ArrayUse use = use_of(
      std::string("S2R R9, SR_TID.Y; IMAD R0, R0, UR8, R9; IMAD.WIDE R2, R0, 0x8, R2;") + load,
      arguments_of({in, out, 100}), {16, 16});
  EXPECT_EQ(use.sector_use, 0.5);
  EXPECT_EQ(use.stride_bytes, 800);
}

TEST(ArrayUse, AGatherHasNoStride) {
  const std::string body =
      doubles +
      "LDG.E.64 R10, desc[UR6][R4.64]; LDC.64 R2, c[0x0][0x210]; IMAD.WIDE R2, R10, 0x40, R2;" +
      load;
  const auto accesses = accesses_in(listing_of(body), arguments_of({in, out}), {256});
  EXPECT_EQ(count_instructions(listing_of(body), accesses).gathers, 1);
  EXPECT_EQ(use_of(body).moved_bytes, 2 * array_bytes);
}

TEST(ArrayUse, ABranchKeepsTheRegistersThatTheOtherPathOverwrites) {
  EXPECT_EQ(use_of(doubles + "@P0 BRA `(.L_x_1); MOV R2, R4; EXIT;.L_x_1:;" + load).strided, "");
  EXPECT_EQ(use_of("IMAD.WIDE R2, R0, 0x40, R2; @P0 BRA `(.L_x_1); MOV R2, R4; EXIT;.L_x_1:;" +
                   std::string(load))
                .strided,
            "in");
}

TEST(ArrayUse, ARegisterThatIsReusedUnderAGuardHoldsItsNewArray) {
  EXPECT_EQ(
      use_of(doubles + load + "; @P1 MOV R2, R4; @P1 STG.E.64 desc[UR6][R2.64], R8").moved_bytes,
      2 * array_bytes);
  EXPECT_EQ(use_of("@P1 IMAD.WIDE R4, R0, 0x40, R2; @P1 LDG.E.64 R8, desc[UR6][R4.64]").strided,
            "in");
}

TEST(ArrayUse, AnIndexIsFollowedThroughItsWidening) {
  EXPECT_EQ(use_of("IMAD R0, R0, UR8, RZ; SHF.R.S64 R9, RZ, 0x1d, R0; IADD3 R2, P1, R9, R2, RZ;" +
                   std::string(load))
                .stride_bytes,
            800);
}

TEST(ArrayUse, APointerIsFollowedThroughASpill) {
  EXPECT_EQ(
      use_of(doubles + "STL.64 [R1+0x8], R2; MOV R2, RZ; LDL.64 R2, [R1+0x8];" + load).moved_bytes,
      array_bytes);
}

TEST(ArrayUse, NamesTheTargetOfItsAtomics) {
  auto arguments = arguments_of({in, out});
  arguments.reached[1] = {out, 8, "total"};
  const ArrayUse use = use_of("REDG.E.ADD.F64.RN.STRONG.GPU desc[UR6][R4.64], R8", arguments);
  EXPECT_EQ(use.atomic, "total");
  EXPECT_EQ(use.atomic_bytes, 8);
}

TEST(ArrayUse, SectorUseIsThatOfAWarpsAddressesForAnyBlockAndStrides) {
  std::mt19937 random(26);
  for (int trial = 0; trial < 100; ++trial) {
    const int width = 2 << random() % 5;
    const int along = 1 + static_cast<int>(random() % 6);
    const int across = along * width * (1 + static_cast<int>(random() % 3));
    std::set<int> sectors;
    for (int lane = 0; lane < 32; ++lane)
      sectors.insert((lane % width * along + lane / width * across) / 4);
    const ArrayUse use =
        use_of(fmt::format("S2R R9, SR_TID.Y; IMAD R9, R9, {:#x}, RZ; IMAD R0, R0, UR8, R9; LEA "
                           "R2, P0, R0, R2, 0x3; {}",
                           across, load),
               arguments_of({in, out, static_cast<std::uint64_t>(along)}), {width, 64 / width});
    EXPECT_DOUBLE_EQ(use.sector_use, 8 / static_cast<double>(sectors.size()))
        << width << " " << along << " " << across;
  }
}

TEST(ArrayUse, StaysInRangeHoweverTheCodeIsDamaged) {
  const std::string whole = doubles + "@P0 BRA `(.L_x_1); SHF.L.U32 R0, R0, 0x2, RZ;.L_x_1:;" +
                            load + "; STG.E.128 desc[UR6][R4.64+-0x10], R8; @P1 BRA `(.L_x_1)";
  const Names pieces{"",   "[", "]",          ",", ";",      "-", "|",
                     "c[", "R", "0x7fffffff", ".", "SR_TID", " ", "`("};
  std::mt19937 random(4);
  for (int trial = 0; trial < 500; ++trial) {
    std::string body = whole;
    for (int edit = 0; edit < 3; ++edit)
      body.replace(random() % body.size(), random() % 6, pieces[random() % pieces.size()]);
    const ArrayUse use = use_of(body);
    EXPECT_TRUE(use.moved_bytes >= 0 && use.moved_bytes <= 4 * array_bytes) << body;
    EXPECT_TRUE(use.sector_use >= 1.0 / 32 && use.sector_use <= 1) << body;
  }
}

TEST(TeamScratch, IsReadFromTheLaunchAndIsNoArray) {
  auto arguments = arguments_of({in, 0, out, 64, 2048});
  arguments.reached[1].label = "Kokkos::CudaSpace::TeamScratchMemory";
  EXPECT_EQ(scratch_bytes(arguments), 2048);
  EXPECT_EQ(reached_bytes(arguments), array_bytes);
}

TEST(TeamScratch, HasLocksThatAreNoArray) {
  auto arguments = arguments_of({in, out, 1 << 18});
  arguments.symbol = "cuda_parallel_launch ParallelFor 10TeamPolicy";
  arguments.reached[1].label = "";
  EXPECT_EQ(reached_bytes(arguments), array_bytes);
}

TEST(Instructions, AreCountedByKind) {
  const Instructions code = count_instructions(
      listing_of("F2F.F64.F32 R4, R8; DMUL R4, R4, 0.5; FFMA R7, R4, R9, 0.0032181653659790754318;"
                 "CALL.REL.NOINC `($k$__internal_accurate_pow); LDL R3, [R1]; SHFL.DOWN PT, R3, "
                 "R3, 0x1, 0x1f"),
      {});
  EXPECT_THAT((std::vector{code.conversions, code.f64, code.f32, code.powers, code.local_loads,
                           code.exchanges}),
              testing::ElementsAre(1, 1, 1, 2, 1, 1));
}

}  // namespace
}  // namespace study::test
