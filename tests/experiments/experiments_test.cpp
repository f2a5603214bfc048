// Conclusions must follow the data, whichever way it falls.
#include <gmock/gmock.h>

#include <functional>

#include "bench/base/text.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/plan/plan.hpp"
#include "bench/render/render.hpp"
#include "tests/support/options.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using Times = std::function<double(const Row&)>;

// The experiment's real plan with made-up times. Native rows mirror the Kokkos ones, since this
// build may have neither native nor -G variants.
Results simulate(const std::string& name, const Times& time_us) {
  Results results{.complete = true, .experiment = name, .context = gpu_context()};
  const auto add = [&](Row row) {
    row.status = Status::ok;
    row.samples.assign(12, time_us(row));
    row.copy_in_samples = row.copy_out_samples = {0.001 * static_cast<double>(row.of.size[0])};
    if (is_managed(row.of.memory)) row.later_samples = {100};
    results.rows.push_back(row);
  };
  for (const auto& part : find_experiment(name).gpu_parts) {
    Selection selection = parsed<RunCommand>(part).selection;
    std::erase(selection.impls, Impl::native);
    const bool with_debug = std::erase_if(selection.variants, [](const auto& each) {
                              return each.ends_with("-debug");
                            }) > 0;
    std::erase(selection.variants, "textbook");
    for (const auto& planned : make_plan({selection}, {Backend::cuda}, results.context.device, 1)) {
      for (const auto& configuration : planned.configurations) {
        std::vector rows{configuration.row};
        if (rows[0].impl == Impl::kokkos) {
          rows.push_back(configuration.row);
          rows[1].impl = Impl::native;
          rows[1].variant = rows[1].twin;
        }
        for (Row row : rows) {
          add(row);
          row.variant += "-debug";
          if (with_debug) add(row);
        }
      }
    }
  }
  return results;
}

Names conclude(Results results) {
  draw_conclusion(results);
  return results.conclusion;
}

std::string conclusion(const std::string& name, const Times& time_us) {
  Results results = simulate(name, time_us);
  draw_conclusion(results);
  EXPECT_THAT(render(results, Format::table, experiment_views()),
              HasSubstr("Conclusion\n" + results.conclusion.front().substr(0, 50)));
  const std::string text = join(results.conclusion, "\n");
  EXPECT_THAT(text, testing::Not(HasSubstr("missing")));
  return text;
}

TEST(Experiments, BlockSize) {
  const auto knee_at = [](double knee) {
    return [knee](const Row& row) { return 1000 * std::max(1.0, knee / row.block.x); };
  };
  EXPECT_THAT(conclusion("block-size", knee_at(64)),
              HasSubstr("of the best is 64 (the best is 64, at 3221 GB/s). The curve is flat"));
  EXPECT_THAT(conclusion("block-size", knee_at(256)),
              HasSubstr("against folklore: block 64 takes 4.00x"));
}

TEST(Experiments, FirstTouch) {
  const std::string slow = conclusion("first-touch", [](const Row& row) {
    return row.of.memory == Memory::managed_host ? 900 : 100;
  });
  EXPECT_THAT(slow, HasSubstr("9.00x the time on untouched pages"));
  EXPECT_THAT(slow, HasSubstr("moving pages on first touch"));
  EXPECT_THAT(conclusion("first-touch", [](const Row&) { return 100; }),
              HasSubstr("nothing notable"));
}

TEST(Experiments, FirstTouchSaysWhenItTookASmallerTile) {
  Results results = simulate("first-touch", [](const Row&) { return 100; });
  EXPECT_THAT(conclude(results), testing::Each(testing::Not(HasSubstr("tile"))));
  for (Row& row : results.rows) row.block = nearest_tile(row.block, 512);
  EXPECT_THAT(conclude(results).front(), HasSubstr("tile of 32x32, so both sides use 32x16"));
}

TEST(Experiments, SmallGrid) {
  const std::string text = conclusion("small-grid", [](const Row& row) {
    if (row.of.steps > 1) return row.variant == "fused" ? 500.0 : 15000.0;
    return std::max(4.0, row.cost.bytes / 2e6 * (row.variant == "strided" ? 6 : 1));
  });
  EXPECT_THAT(text, HasSubstr("3.00 us a step"));
  EXPECT_THAT(text, HasSubstr("one fused kernel 30.0x"));
  EXPECT_THAT(text, HasSubstr("fills the GPU from 1024x1024"));
  EXPECT_THAT(text, HasSubstr("6.00x at 16384x16384"));
}

TEST(Experiments, DebugBuild) {
  const auto with_debug_at = [](double time) {
    return [time](const Row& row) {
      if (row.variant.ends_with("-debug")) return time;
      return row.of.memory == Memory::device ? 10.0 : 300.0;
    };
  };
  EXPECT_THAT(conclusion("debug-build", with_debug_at(50)),
              HasSubstr("Where the buffer lives can cost more"));
  EXPECT_THAT(conclusion("debug-build", with_debug_at(500)),
              HasSubstr("The debug build costs more"));
}

TEST(Experiments, Crossover) {
  const std::string text = conclusion("crossover", [](const Row& row) {
    if (row.impl == Impl::host) return 0.001 * static_cast<double>(row.of.size[0]);
    return row.variant == "idle-blocks" ? 16.0 : 10.0;
  });
  EXPECT_THAT(text, HasSubstr("wins from 16384 elements without transfers; with them it never"));
  EXPECT_THAT(text, HasSubstr("1.60x as fast as idle blocks, near"));
}

TEST(Experiments, AnUnfinishedRunConcludesNothingFromMissingRows) {
  for (const auto& experiment : experiments()) {
    if (experiment.only_compiles) continue;
    Results results = simulate(experiment.name, [](const Row&) { return 10; });
    for (Row& row : results.rows) row.status = Status::skipped;
    EXPECT_THAT(conclude(results), testing::ElementsAre(HasSubstr("missing"))) << experiment.name;
    EXPECT_THAT(render(results, Format::markdown, experiment_views()), HasSubstr("skipped"));
  }
}

}  // namespace
}  // namespace study::test
