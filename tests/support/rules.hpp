// Subjects for the rules' tests: a row, and traced kernels and operations.
#pragma once

#include <gmock/gmock.h>

#include "bench/analysis/rules/rules.hpp"
#include "tests/support/synthetic.hpp"
#include "tests/support/traces.hpp"

namespace study::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class OnARow : public testing::Test {
 protected:
  std::vector<FindingText> found() const { return mapped(diagnose(row, gpu_context()), in_words); }

  void expect_only(const std::string& id, const std::string& evidence) const {
    ASSERT_THAT(mapped(found(), &FindingText::id), ElementsAre(id));
    EXPECT_THAT(found()[0].evidence, HasSubstr(evidence));
    EXPECT_THAT(found()[0].remedy, Not(IsEmpty()));
  }
  void expect_none() const { EXPECT_THAT(mapped(found(), &FindingText::id), IsEmpty()); }

  Row row = timed_row(Impl::native, "textbook", {256}, 1000);
};

// 100 launches of a millisecond each, which move `floor_share` of what memory could in that time.
inline Kernel shaped(KernelLaunch launch, Policy policy = {}, double floor_share = 0) {
  Kernel kernel = gpu_kernel("flux", 100, 1e5);
  kernel.policy = policy;
  launch.count = kernel.launches;
  kernel.shapes = {{launch, kernel.total_us, floor_share * reached_share_of_peak * 3e9}};
  return kernel;
}

inline Kernel at_the_ceiling() { return shaped({.grid = {4096}, .block = {256}}, {}, 1); }

// A kernel of a million threads whose machine code was read.
inline Kernel with_code(ArrayUse arrays, const Instructions& code, double floor_share = 0.2,
                        Policy policy = {}) {
  Kernel kernel = shaped({.grid = {4096}, .block = {256}}, policy, floor_share);
  arrays.moved_bytes = kernel.shapes[0].reached_bytes;
  kernel.shapes[0].arrays = arrays;
  kernel.instructions = code;
  return kernel;
}

inline Kernel with_counters(Kernel kernel, Counters counters) {
  counters.time_us = 1000;
  kernel.counters = counters;
  return kernel;
}

inline Kernel with_default_tile() {
  return shaped({.grid = {2000, 1000}, .block = {16, 2}}, {.kind = PolicyKind::mdrange}, 0.4);
}

inline Operation repeated(OperationKind kind, const std::string& name, double idle_us,
                          double bytes_each = 0) {
  return {.kind = kind,
          .name = name,
          .count = 100,
          .repeats = 99,
          .bytes = 100 * bytes_each,
          .idle_us = idle_us};
}

inline std::vector<FindingText> found_in(const Kernel& kernel,
                                         const std::string& version = "5.0.2") {
  return findings_in(analysis_of({program_of({kernel}, {}, version)}));
}

inline Names ids_in(const Kernel& kernel) { return mapped(found_in(kernel), &FindingText::id); }

inline std::vector<FindingText> found_among(const std::vector<Operation>& operations,
                                            const std::string& version = "5.0.2") {
  return findings_in(analysis_of({program_of({at_the_ceiling()}, operations, version)}));
}

// The heat example with one of its faults, as an H100 recorded it.
inline TraceAnalysis heat(const std::string& flag) {
  return recorded("tests/data/traces/heat-" + flag);
}

inline void expect_only_in_heat(const std::string& flag, const std::string& id,
                                const std::string& evidence) {
  ASSERT_THAT(fault_ids_of(heat(flag)), ElementsAre(id));
  EXPECT_THAT(findings_in(heat(flag))[0].evidence, HasSubstr(evidence));
}

}  // namespace study::test
