#include "bench/trace/code/source_lines.hpp"

#include "bench/base/text.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

class LinesOfLaunches : public InFolder {
 protected:
  // A launch that is inlined from a header of Kokkos's into the user's function.
  std::map<std::string, std::string> lines_with(const std::string& flags) const {
    write("Kokkos_Launch.hpp",
          "[[gnu::always_inline]] inline void launch() { asm(\".globl mark; mark: nop\"); }\n");
    write("flux.cpp", "#include \"Kokkos_Launch.hpp\"\nint main() {\n  launch();\n}\n");
    const Finished built = shell("c++ " + flags + " flux.cpp -o app && nm app | grep ' mark$'");
    EXPECT_EQ(built.code, 0) << built.errors;
    return lines_of_launches(
        ProgramRunner(),
        {{.symbol = "k", .callers = {{folder / "app", std::stoull(built.out, nullptr, 16)}}}});
  }
};

TEST_F(LinesOfLaunches, AreTheUsersOwn) {
  EXPECT_THAT(lines_with("-g"), testing::ElementsAre(testing::Pair("k", "flux.cpp:3")));
}

TEST(UsersFiles, AreNoneOfKokkosOwnHeaders) {
  EXPECT_TRUE(is_the_users("/home/kokkos/app/src/kokkos/flux.cpp"));
  for (const char* header : {"impl/KokkosExp_IterateTileGPU.hpp", "Cuda/Kokkos_Cuda_Team.hpp",
                             "desul/atomics/Generic.hpp", "experimental/__p0009_bits/mdspan.hpp"})
    EXPECT_FALSE(is_the_users(std::string("/opt/include/") + header)) << header;
}

TEST_F(LinesOfLaunches, AreUnknownWithoutLineInformation) {
  EXPECT_THAT(lines_with(""), testing::IsEmpty());
}

}  // namespace
}  // namespace study::test
