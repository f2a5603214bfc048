// Planted faults. Each is a right variant followed by one wrong write, so it works on any device.
#include <cmath>

#include "bench/measure/device/matches.hpp"
#include "bench/measure/measure_case.hpp"
#include "common/workloads/cg.hpp"
#include "common/workloads/dot.hpp"
#include "common/workloads/spmv.hpp"
#include "common/workloads/vecadd.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/options.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using Problem = VecAdd<float>;

void put(const float* where, float value) {
  platform().main().copy(const_cast<float*>(where), &value, sizeof value);
}

// Runs Kokkos's `range` variant as spoil(problem, prepare) makes it, and then the sound one, which
// must not suffer for it.
template <class P>
Row spoiled_row(const FlagValues& flags,
                const std::function<Work(const P&, const std::function<Work(const P&)>&)>& spoil) {
  FlagValues all{{"impl", "kokkos"}, {"variant", "range"}, {"type", "f32"}, {"rounds", "2"}};
  all.insert(flags.begin(), flags.end());
  const RunOptions options = to_options(all);
  PlannedCase planned =
      make_plan({options.selection}, platform(), platform().main().info(), 1).at(0);
  const Configuration sound = planned.configurations.at(0);
  RegisteredVariant faulty = *sound.variant;
  faulty.prepare[0] = [&](const void* problem, const Launch& launch) {
    return spoil(*static_cast<const P*>(problem),
                 [&](const P& p) { return sound.variant->prepare[0](&p, launch); });
  };
  planned.configurations.insert(planned.configurations.begin(), {sound.row, &faulty, {}});
  std::vector rows(2, sound.row);
  RoundTimer timer(1);
  measure_case(planned, platform(), options.settings, timer, rows, [](double) {});
  EXPECT_TRUE(rows[1].timed()) << rows[1].reason;
  EXPECT_EQ(rows[0].samples.empty(), rows[0].status != Status::ok);
  return rows[0];
}

template <class P>
Row row_after(const FlagValues& flags, const std::function<void(const P&)>& fault) {
  return spoiled_row<P>(flags, [&](const P& p, const auto& prepare) -> Work {
    return [&fault, p, right = prepare(p)] {
      right();
      fault(p);
    };
  });
}

Row verdict_on(const std::function<void(const Problem&)>& fault) {
  return row_after({{"kernel", "vecadd"}, {"size", "1000"}}, fault);
}

void expect_caught(const std::function<void(const Problem&)>& fault, const std::string& reason) {
  const Row row = verdict_on(fault);
  EXPECT_EQ(row.status, Status::failed);
  EXPECT_THAT(row.reason, HasSubstr(reason));
}

TEST(Verification, PassesASoundVariant) {
  EXPECT_EQ(verdict_on([](const Problem&) {}).status, Status::ok);
}

TEST(Verification, CatchesAnUnwrittenTail) {
  expect_caught(
      [](const Problem& p) { platform().main().fill(p.c + p.n - 1, poison_byte, sizeof(float)); },
      "c[999] is unwritten");
}

TEST(Verification, CatchesANeighboursIndex) {
  expect_caught(
      [](const Problem& p) { platform().main().copy(p.c + 500, p.c + 501, sizeof(float)); },
      "1 of 1000 elements: c[500]");
}

TEST(Verification, CatchesAWriteOutsideABuffer) {
  expect_caught([](const Problem& p) { put(p.c + p.n, 3); }, "past the end of 'c'");
  expect_caught([](const Problem& p) { put(p.c - 1, 3); }, "before the start of 'c'");
}

TEST(Verification, CatchesNanAndInfinity) {
  expect_caught([](const Problem& p) { put(p.c + 7, NAN); }, "c[7] is nan");
  expect_caught([](const Problem& p) { put(p.c + 7, INFINITY); }, "c[7] is inf");
}

TEST(Verification, CatchesAnAllZeroOutput) {
  expect_caught([](const Problem& p) { platform().main().fill(p.c, 0, p.n * sizeof(float)); },
                "1000 of 1000");
}

TEST(Verification, CatchesAChangedInput) {
  expect_caught([](const Problem& p) { put(p.a + 3, 0); }, "changed its input 'a'");
}

TEST(Verification, AnExceptionFailsOnlyItsRow) {
  expect_caught([](const Problem&) { throw std::runtime_error("broke"); }, "broke");
}

TEST(Verification, AFailureWhileTimingDropsTheRowsSamples) {
  int calls = 0;
  expect_caught(
      [&](const Problem&) {
        if (++calls == 5) throw std::runtime_error("broke later");
      },
      "broke later");
}

TEST(Verification, AnUnsupportedShapeIsSkipped) {
  EXPECT_EQ(verdict_on([](const Problem&) { throw Unsupported("too wide"); }).status,
            Status::skipped);
}

// A float sum of so many positive terms would need a tolerance that a dropped block fits within.
TEST(Verification, ALongFloatDotPassesWhileAZeroOrADroppedBlockFails) {
  const FlagValues flags{{"kernel", "dot"}, {"size", "2^25+1"}};
  using P = Dot<float>;
  EXPECT_EQ(row_after<P>(flags, [](const P& p) { put(p.result, 0); }).status, Status::failed);
  const auto drop_block = [](P p, const auto& prepare) {
    p.n -= 256;
    return prepare(p);
  };
  EXPECT_EQ(spoiled_row<P>(flags, drop_block).status, Status::failed);
}

TEST(Verification, ASolveIsJudgedByItsTrueResidual) {
  using P = ConjugateGradient<float>;
  const Row row = row_after<P>({{"kernel", "cg"}, {"size", "8"}},
                               [](const P& p) { put(p.system.x + 100, 0.5); });
  EXPECT_THAT(row.reason, HasSubstr("the true residual is"));
}

TEST(Verification, ASparseProductMayNotLoseItsLastRow) {
  using P = SpMV<float>;
  const auto drop_row = [](P p, const auto& prepare) {
    --p.a.rows;
    return prepare(p);
  };
  EXPECT_THAT(spoiled_row<P>({{"kernel", "spmv"}, {"size", "500"}}, drop_row).reason,
              HasSubstr("y[499] is unwritten"));
}

}  // namespace
}  // namespace study::test
