#include "bench/analysis/suite/diagnoses.hpp"

#include <gmock/gmock.h>

#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

class Diagnoses : public testing::Test {
 protected:
  void expect_only(Symptom symptom, const std::string& evidence) const {
    const auto found = diagnose(row, gpu_context());
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].symptom, symptom);
    EXPECT_THAT(found[0].evidence, testing::HasSubstr(evidence));
    EXPECT_FALSE(found[0].remedy.empty());
  }
  void expect_none() const { EXPECT_TRUE(diagnose(row, gpu_context()).empty()); }

  Row row = timed_row(Impl::native, "textbook", {256}, 1000);
};

TEST_F(Diagnoses, FewBlocks) {
  row.launched[0].grid = {9, 11};
  expect_only(Symptom::few_blocks, "99 blocks for 100 multiprocessors");
  row.launched[0].grid = {10, 10};
  row.launched.push_back({.grid = {1}, .block = {1}});  // a reduction's last step
  expect_none();
}

TEST_F(Diagnoses, PartialWarp) {
  row.launched[0].block = {100};
  expect_only(Symptom::partial_warp, "28 of 128 lanes");
  row.launched[0].block = {12, 8};
  expect_none();
}

TEST_F(Diagnoses, LaunchBound) {
  row.launched[0].count = 250;
  expect_only(Symptom::launch_bound, "4.00 us a launch");
  row.launched[0].count = 100;
  expect_none();
}

TEST_F(Diagnoses, FitsInCache) {
  row.footprint_bytes = 40e6;
  expect_only(Symptom::fits_in_cache, "40.0 MB fits in the 50.0 MB L2");
  row.impl = Impl::host;
  row.backend = Backend::host;
  expect_none();
}

TEST_F(Diagnoses, AboveCeiling) {
  row.samples.assign(12, 400);
  expect_only(Symptom::above_ceiling, "125% of the copy ceiling");
  row.fuses_steps = true;
  EXPECT_THAT(diagnose(row, gpu_context()).at(0).remedy, testing::HasSubstr("fused"));
  row.samples.assign(12, 490);
  expect_none();
}

TEST_F(Diagnoses, Spills) {
  row.launched[0].local_bytes = 48;
  expect_only(Symptom::spills, "48 B of local memory");
  row.launched[0].local_bytes = 8;
  row.launched[0].registers = 255;
  expect_none();
}

TEST_F(Diagnoses, DebugBuild) {
  expect_none();
  row.debug_build = true;
  expect_only(Symptom::debug_build, "-G");
}

TEST_F(Diagnoses, Noisy) {
  row.samples = {800, 900, 1000, 1100, 1200};
  expect_only(Symptom::noisy, "20%");
  row.samples = {1000, 1000, 1001, 1002, 9000};
  expect_none();
}

TEST_F(Diagnoses, NoneForARowThatWasNotTimed) {
  row.debug_build = true;
  row.status = Status::failed;
  expect_none();
}

}  // namespace
}  // namespace study::test
