#include "tests/support/rules.hpp"

namespace study::test {
namespace {

std::string remedy(const std::string& label, const std::string& version = "5.0.2") {
  return found_among({repeated(OperationKind::fence, label, 2e4)}, version).at(0).remedy;
}

TEST(Fences, AreFoundInARecordedTrace) { expect_only_in_heat("fence", "fences", "600 fences"); }

TEST(Fences, OfTheUserCanBeRemoved) {
  for (const char* label :
       {"halo", "Kokkos::fence: Unnamed Global Fence",
        "Kokkos::Cuda::fence(): Unnamed Instance Fence", "cudaDeviceSynchronize"})
    EXPECT_THAT(remedy(label), HasSubstr("remove the fence")) << label;
}

TEST(Fences, InsideKokkosNameTheCallAndWhatTheUserCanDo) {
  for (const auto& [label, words] : std::map<std::string, std::string>{
           {"Kokkos::sort: before", "give Kokkos::sort an execution space instance"},
           {"Kokkos::Binsort::sort: before", "give Kokkos::BinSort an execution"},
           {"Kokkos::resize(View)", "give Kokkos::resize an execution"},
           {"Kokkos::DualView<>::sync: fence after syncing DualView", "give DualView::sync an"},
           {"fill_random: fence before since no execution space instance provided",
            "give Kokkos::fill_random"},
           {"Kokkos::for_each: fence after operation", "the work of Kokkos::for_each as a kernel"},
           {"Kokkos::UnorderedMap::end_erase: fence before erasing",
            "use Kokkos::UnorderedMap::end_erase less often"}})
    EXPECT_THAT(remedy(label), AllOf(HasSubstr(words), Not(HasSubstr("remove"))));
}

TEST(Fences, OfTheUserAndOfKokkosAreFindingsOfTheirOwn) {
  const auto findings = found_among({repeated(OperationKind::fence, "halo", 1e4),
                                     repeated(OperationKind::fence, "Kokkos::sort: before", 2e4),
                                     repeated(OperationKind::fence, "cudaStreamSynchronize", 1e4)});
  EXPECT_THAT(mapped(findings, &FindingText::saving_us), ElementsAre(3e4, 1e4));
}

TEST(Fences, InsideALaunchHaveTheRemedyOfTheirVersion) {
  EXPECT_THAT(remedy(wait_in_launch, "4.7.1"),
              AllOf(HasSubstr("upgrade to Kokkos 5.0"), HasSubstr("512 bytes")));
  EXPECT_THAT(remedy(wait_in_launch, "5.0.2"),
              AllOf(HasSubstr("HintHeavyWeight"), HasSubstr("Clang"), Not(HasSubstr("upgrade")),
                    Not(HasSubstr("remove"))));
}

}  // namespace
}  // namespace study::test
