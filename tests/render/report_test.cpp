#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "bench/render/render.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

TEST(ResultsFile, HasTheFieldsOfTheContract) {
  const json file = json::parse(render_json(three_ratio_results()));
  const json expected = json::parse(R"({
    "/schema": 1, "/complete": true, "/context/backend": "cuda", "/context/device": "Test GPU",
    "/context/kokkos_version": "4.7.1", "/context/ceilings_gbps/copy": 2000,
    "/results/1/kernel": "stencil", "/results/1/impl": "native", "/results/1/variant": "textbook",
    "/results/1/type": "f32", "/results/1/size": [1000, 1000], "/results/1/block": [256],
    "/results/1/status": "ok", "/results/1/reason": "", "/results/1/bytes": 1000000000,
    "/results/1/flops": 0, "/results/1/samples_us/11": 1000, "/results/1/median_us": 1000,
    "/results/1/gbps": 1000, "/results/1/launched/0/grid": [1000, 1, 1], "/results/3/block": null,
    "/verdicts/0/kernel": "stencil", "/verdicts/0/type": "f32", "/verdicts/0/size": [1000, 1000],
    "/verdicts/0/basis": "as-written", "/verdicts/0/ratio": 5, "/verdicts/0/ci": [5, 5],
    "/verdicts/0/verdict": "slower", "/verdicts/1/basis": "like-for-like",
    "/verdicts/2/basis": "best", "/verdicts/2/verdict": "equal"})");
  for (const auto& field : expected.items())
    EXPECT_EQ(file.at(json::json_pointer(field.key())), field.value()) << field.key();
}

TEST(Table, SetsTwinsSideBySideAndWordsTheVerdicts) {
  const std::string text = render(three_ratio_results(), Format::table);
  EXPECT_THAT(text, ContainsRegex("256 +textbook +1000 us +1000 +50% +tiled +1200 us +833 +42%"));
  EXPECT_THAT(text, ContainsRegex("as-written +5.000 +5.000 to 5.000 +5.00x slower"));
  EXPECT_THAT(text, HasSubstr("1.20x slower"));
  EXPECT_THAT(text, HasSubstr("equal, within 1.02x"));
}

TEST(Table, ColumnsNeverRunTogether) {
  Results results = three_ratio_results();
  results.rows[0].variant = std::string(60, 'v');
  results.rows[0].samples.assign(12, 1e-3);
  EXPECT_THAT(render(results, Format::table),
              ContainsRegex("v{60}  +0.00100 us  +1000000000  +50000000%"));
}

TEST(Table, ShowsTheTimeOfALaunchAndWhatKokkosAdds) {
  Results results = three_ratio_results();
  results.rows = {results.rows[1], results.rows[3]};
  for (Row& row : results.rows) row.counts_launches = true;
  EXPECT_THAT(render(results, Format::table),
              ContainsRegex("mdrange +5000 us +5.00 us .* \\+4.00 us"));
}

TEST(Formats, KeepAReasonAsText) {
  Results results = three_ratio_results();
  results.rows[0].status = Status::failed;
  results.rows[0].reason = "=a,\"b\" <i>|\033[2J";
  EXPECT_THAT(render(results, Format::csv), HasSubstr(R"(failed,"'=a,""b"" <i>|)"));
  EXPECT_THAT(render(results, Format::markdown), HasSubstr(R"(\<i\>\|)"));
  EXPECT_THAT(render(results, Format::table), testing::Not(HasSubstr("\033")));
}

}  // namespace
}  // namespace study::test
