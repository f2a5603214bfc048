#include "tests/support/rules.hpp"

namespace study::test {
namespace {

Operation allocated(const std::string& label, double bytes) {
  return repeated(OperationKind::allocation, label, 2e4, bytes);
}

TEST(AllocationInLoop, IsFoundInARecordedTrace) {
  expect_only_in_heat("allocate", "allocation-in-loop",
                      "199 allocations in the time loop (26.7 GB)");
}

TEST(AllocationInLoop, IsNotKokkossEmptyTeamScratch) {
  EXPECT_THAT(found_among({allocated("Kokkos::CudaSpace::TeamScratchMemory", 0)}), IsEmpty());
}

TEST(AllocationInLoop, OfARecordedSortOrResizeIsNoViewOfTheUsers) {
  const auto remedies = [](const std::string& name) {
    return mapped(faults_among(findings_in(recorded("tests/data/traces/" + name))),
                  &FindingText::remedy);
  };
  EXPECT_THAT(remedies("sort"), ElementsAre(HasSubstr("make the call that launches")));
  EXPECT_THAT(remedies("resize"), ElementsAre(HasSubstr("use Kokkos::resize less often")));
}

TEST(AllocationInLoop, InsideThrustNamesTheCall) {
  Operation scratch = allocated("cudaMalloc", 4096);
  scratch.region = "step/thrust::sort";
  EXPECT_THAT(found_among({scratch}).at(0).remedy, HasSubstr("use thrust::sort less often"));
}

TEST(AllocationInLoop, InsideKokkosNamesTheCallAndNoViewOfTheUsers) {
  const auto findings =
      found_among({allocated("cudaMalloc", 4096),
                   allocated("Kokkos::SortImpl::BinSortFunctor::bin_count", 4096)});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_THAT(findings[0].remedy, HasSubstr("use Kokkos::BinSort less often"));
  EXPECT_THAT(found_among({allocated("flux", 4096)}).at(0).remedy, HasSubstr("make the View once"));
}

}  // namespace
}  // namespace study::test
