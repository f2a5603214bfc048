#include "bench/analysis/program/pairing.hpp"

#include <random>

#include "bench/base/text.hpp"
#include "bench/cli/files/pairs_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;
using Launches = std::vector<std::pair<std::string, Index>>;

Program with(const Launches& launches) {
  return program_of(
      mapped(launches, [](const auto& each) { return gpu_kernel(each.first, each.second, 100); }));
}

// "kokkos = native ? doubt"
Names paired(const Launches& native, const Launches& kokkos,
             const std::vector<GivenPair>& given = {}) {
  return mapped(pair_kernels(with(native), with(kokkos), given), [](const KernelPair& pair) {
    return fmt::format("{} = {}{}{}", join(pair.kokkos, "+"), join(pair.native, "+"),
                       pair.doubt.empty() ? "" : " ? ", pair.doubt);
  });
}

TEST(Pairing, TakesEqualNamesInAnyOrderAndSpelling) {
  EXPECT_THAT(paired({{"calcDt_kernel<double>", 9}, {"flux", 4}}, {{"Flux", 5}, {"calc dt", 9}}),
              UnorderedElementsAre("calc dt = calcDt_kernel<double>",
                                   "Flux = flux ? 5 launches against 4"));
}

TEST(Pairing, TellsAFunctionsLambdasApartByOrderAndLaunches) {
  EXPECT_THAT(
      paired({{"advec lambda 1", 7}, {"advec lambda 2", 7}, {"finish", 3}, {"advec lambda 3", 14}},
             {{"advec volumes", 7}, {"advec flux", 7}, {"advec update", 14}}),
      UnorderedElementsAre("advec volumes = advec lambda 1", "advec flux = advec lambda 2",
                           "advec update = advec lambda 3", " = finish"));
}

TEST(Pairing, TakesAnUnlabelledLambdaForTheKernelOfItsFunctionsName) {
  EXPECT_THAT(paired({{"update_top", 9}, {"update_left", 9}},
                     {{"update_left lambda 1", 9}, {"update_top lambda 1", 9}}),
              UnorderedElementsAre("update_left lambda 1 = update_left",
                                   "update_top lambda 1 = update_top"));
}

TEST(Pairing, AllowsASolverAnIterationInAThousand) {
  EXPECT_THAT(paired({{"dot", 9957}, {"axpy", 9957}}, {{"dot", 9956}, {"axpy", 9900}}),
              UnorderedElementsAre("dot = dot", "axpy = axpy ? 9900 launches against 9957"));
}

TEST(Pairing, MarksEveryGuess) {
  EXPECT_THAT(paired({{"k1", 7}}, {{"flux", 7}}),
              UnorderedElementsAre("flux = k1 ? only order and launches agree"));
  EXPECT_THAT(
      paired({{"halo left", 7}, {"halo right", 7}}, {{"halo", 7}}),
      UnorderedElementsAre("halo = halo left ? another kernel fits as well", " = halo right"));
  EXPECT_THAT(paired({{"pack it", 1}, {"solve it now", 2}}, {{"solve", 2}, {"pack", 1}}),
              testing::Contains(HasSubstr("their order differs")));
  EXPECT_THAT(paired({{"k1", 7}}, {{"flux", 8}}), UnorderedElementsAre("flux = ", " = k1"));
}

TEST(Pairing, FollowsTheUserFirst) {
  EXPECT_THAT(paired({{"a", 1}, {"fused", 1}}, {{"a", 1}, {"x", 1}, {"y", 1}},
                     {{"a", {}}, {"x", {"fused"}}, {"y", {"fused"}}}),
              UnorderedElementsAre("a = ", "x+y = fused", " = a"));
}

TEST(Pairing, UsesEveryKernelOnceAndSurvivesItsOwnFile) {
  std::mt19937 random(13);
  const Names words{"flux", "halo", "\"x\"", "a\\b", "größe", "#", "=", "\x7f", "😀", "l\nb"};
  const auto launches = [&] {
    Launches made;
    for (auto count = random() % 12; count > 0; --count)
      made.emplace_back(fmt::format("{} {}", words[random() % words.size()], count),
                        1 + random() % 3);
    return made;
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Launches native = launches();
    const Launches kokkos = launches();
    const auto pairs = pair_kernels(with(native), with(kokkos), {});
    Names seen;
    for (const KernelPair& pair : pairs) append(seen, pair.native);
    EXPECT_THAT(seen,
                testing::UnorderedElementsAreArray(mapped(native, &Launches::value_type::first)));
    const auto sure = all_where(
        pairs, [](const KernelPair& pair) { return pair.is_paired() && pair.doubt.empty(); });
    const auto given = parse_pairs(pairs_text(pairs), "pairs.toml");
    EXPECT_EQ(given.size(), sure.size());
    EXPECT_NO_THROW(require_known_kernels({.programs = {with(native), with(kokkos)}}, given));
  }
}

TEST(PairsFile, ReadsAsWindowsSavesItAndNamesTheLineOfAFault) {
  const auto given = parse_pairs("\xEF\xBB\xBF# mine\r\n\"a b\" = 'c'\r\nd = []\r\n", "p.toml");
  ASSERT_EQ(given.size(), 2U);
  EXPECT_EQ(std::tie(given[0].kokkos, given[0].native), std::tuple("a b", Names{"c"}));
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"a = 'x'\nb = 3", "p.toml, line 2: 'b' needs a name or a list"},
           {"a = 'x'\na = 'y'", "p.toml, line 2: not valid TOML"},
           {"a = ['x', 'y']\nb = 'x'", "line 2: 'x' is in two different lists"},
           {std::string("a\0=\0", 4), "UTF-16"}})
    EXPECT_THAT(refusal([&, &text = text] { parse_pairs(text, "p.toml"); }), HasSubstr(cause));
}

}  // namespace
}  // namespace study::test
