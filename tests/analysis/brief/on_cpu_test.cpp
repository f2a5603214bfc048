#include "bench/analysis/brief/on_cpu.hpp"

#include <nlohmann/json.hpp>

#include "bench/render/render.hpp"
#include "tests/support/ports.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::DoubleNear;
using testing::FieldsAre;
using testing::HasSubstr;

// Each row moves a gigabyte, so its share of a ceiling of 10,000 GB/s is 100 us over its time.
Results on_a_gpu() {
  Results results = ported({{"stencil", 5}, {"reduce2d", 4}});
  results.context.ceilings_gbps = {1e4, 1e4, 1e4};
  for (Row& row : results.rows) row.cost.bytes = row.footprint_bytes = 1e9;
  return results;
}

// At another size and a tenth of the ceiling. A tile helps the reduction, and hurts the stencil.
Results on_a_cpu() {
  Results results = on_a_gpu();
  results.context.backend = Backend::host;
  results.context.device.name = "A CPU";
  results.context.ceilings_gbps = {1e3, 1e3, 1e3};
  std::erase_if(results.rows, [](const Row& row) { return row.impl != Impl::kokkos; });
  for (Row& row : results.rows) {
    row.backend = Backend::host;
    row.of.size = {77};
    const double tiled_us = row.of.kernel == "stencil" ? 4000 : 1250;
    row.samples.assign(12, row.as_written ? 2000 : row.variant == "tuned" ? 10'000 : tiled_us);
  }
  return results;
}

auto near(double share) { return DoubleNear(share, 1e-9); }

TEST(OnCpu, GivesEachMachinesShareOfItsOwnCeiling) {
  const Ports ports({on_a_cpu(), on_a_gpu()});
  const OnCpu both = on_cpu(ports.stages).value_or(OnCpu{});
  ASSERT_EQ(both.cases.size(), 2U);
  EXPECT_THAT(both.cases[1], FieldsAre(testing::_, "tuned", FieldsAre(near(0.02), near(1.0 / 6)),
                                       FieldsAre(near(0.5), near(0.1)), false));
  EXPECT_THAT(both.rules,
              testing::ElementsAre(FieldsAre(HasSubstr("a tile"), testing::_, Effect::hurts),
                                   FieldsAre(HasSubstr("Reduce"), testing::_, Effect::helps)));
}

TEST(OnCpu, DoesNotLengthenTheNamesOfTheGpusCases) {
  const Ports ports({on_a_gpu(), on_a_cpu()});
  EXPECT_THAT(
      mapped(ports.study.cases, [&](const Case& of) { return ports.study.names.at(of); }),
      testing::ElementsAre("stencil", "stencil on the CPU", "reduce2d", "reduce2d on the CPU"));
}

TEST(OnCpu, LeavesOutOfItsMedianWhatIsUnderFourTimesACache) {
  const auto has_a_median = [](Index cache_bytes) {
    Results cpu = on_a_cpu();
    cpu.context.device.cache_bytes = cache_bytes;
    const Ports ports({on_a_gpu(), cpu});
    return median_shares(on_cpu(ports.stages).value_or(OnCpu{}), &PortedCase::on_cpu).has_value();
  };
  EXPECT_FALSE(has_a_median(2'000'000'000));
  EXPECT_FALSE(has_a_median(251'000'000));
  EXPECT_TRUE(has_a_median(250'000'000));
}

using BriefExport = InFolder;

TEST_F(BriefExport, HasWhatThePageShows) {
  write("gpu.json", render_json(on_a_gpu()));
  write("cpu.json", render_json(on_a_cpu()));
  const auto records = [&](const std::string& words) {
    return nlohmann::json::parse(
        study("report gpu.json cpu.json --format json --records " + words).out);
  };
  EXPECT_THAT(study("report gpu.json cpu.json --out -").out,
              testing::AllOf(HasSubstr("the median first port reaches 50% of the memory"),
                             HasSubstr("The same source on a CPU")));
  EXPECT_EQ(records("cpu").at(0)["first_port_on_cpu"], 0.5);
  EXPECT_EQ(records("stages").at(2)["stage"], "with-rules");
  EXPECT_EQ(records("rules").at(0)["device"], on_a_gpu().context.device.name);
  EXPECT_EQ(records("rules").at(1)["gain"], 0.5);
  EXPECT_EQ(
      records(R"(projection "$source/results/traces/cloverleaf-kokkos-5.0.2.json")").at(0)["mix"],
      "cloverleaf-kokkos-5.0.2");
}

TEST_F(BriefExport, NamesWhatItLacks) {
  write("gpu.json", render_json(on_a_gpu()));
  for (const auto& [words, cause] : {std::pair{"--records stages", "--format csv or json"},
                                     {"--format csv --records cpu", "needs a run on a CPU"},
                                     {"--format csv --records projection", "needs --mix"},
                                     {"--format csv --records stage", "did you mean 'stages'"}})
    EXPECT_THAT(study(std::string("report gpu.json ") + words), FieldsAre(2, "", HasSubstr(cause)));
}

}  // namespace
}  // namespace study::test
