// Registration, and workloads of one element type.
#include <algorithm>

#include "bench/base/error.hpp"
#include "bench/base/text.hpp"
#include "tests/support/harness.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class T>
struct Ones {
  using Value = T;

  static Workload describe() { return {.name = "ones", .gpu_sizes = {{8}}, .host_sizes = {{8}}}; }

  Index n;
  T* ones;

  explicit Ones(Setup& setup) : n(setup.size[0]), ones(setup.output<T>("ones", n)) {
    setup.expect("ones", {});
  }

  template <class Real>
  void solve() const {
    std::fill_n(ones, n, T{1});
  }
};

struct NoTemplate : Ones<double> {
  using Ones::Ones;
};

template <class T>
struct OnlyForDouble : Ones<T> {
  static_assert(std::is_same_v<T, double>);
  using Ones<T>::Ones;
};

template <class T>
Work write_ones(const Ones<T>& p, const Launch& /*launch*/) {
  return [p, ones = std::vector<T>(p.n, 1)] {
    platform().main().copy(p.ones, ones.data(), p.n * sizeof(T));
  };
}

template <int unused, class T>
Work with_argument(const Ones<T>& p, const Launch& launch) {
  return write_ones(p, launch);
}

Work write_doubles(const Ones<double>& p, const Launch& launch) { return write_ones(p, launch); }

// Each test registers its own workload, which the other tests must not see.
class Registration : public testing::Test {
 protected:
  void TearDown() override { workloads().resize(suite_size_); }

  std::size_t added() const { return workloads().size() - suite_size_; }

  // "TYPE VARIANT" for each row, and the reason of one that did not pass.
  static Names rows_of(const std::string& flags) {
    Names rows;
    for (const Row& row : measure(fmt::format("--verify-only --size 8 {}", flags)).rows) {
      if (row.of.kernel != "ones") continue;
      rows.push_back(fmt::format("{} {}", name_of(row.of.type), row.variant));
      if (row.status == Status::skipped) rows.back() += " skipped: " + row.reason;
      EXPECT_NE(row.status, Status::failed) << row.reason;
    }
    return rows;
  }

 private:
  std::size_t suite_size_ = workloads().size();
};

TEST_F(Registration, AVariantIsNamedAfterItsFunctionAndKeepsItsPlace) {
  STUDY_KOKKOS_VARIANT(Ones, write_ones);
  STUDY_NATIVE_VARIANT(Ones, test::with_argument<2>, .blocks = {{32, 8}, {64}});
  STUDY_VENDOR_VARIANT(Ones, write_ones, .name = "Given_Name");
  ASSERT_EQ(added(), 1U);
  const auto& variants = workloads().back().variants;
  Names names;
  for (const auto& variant : variants)
    names.push_back(fmt::format("{} {}", name_of(variant.impl), variant.name));
  ASSERT_THAT(names, ElementsAre("host reference", "kokkos write-ones", "native with-argument",
                                 "vendor Given_Name"));
  EXPECT_THAT(variants[2].blocks, ElementsAre(Block{32, 8}, Block{64}));
  EXPECT_STREQ(variants[1].file, __FILE__);
}

TEST_F(Registration, TheListAndTheMacroAddToOneWorkload) {
  const Variants<Ones> list{Impl::kokkos,
                            {{{.name = "listed"}, write_ones<float>, write_ones<double>}}};
  STUDY_KOKKOS_VARIANT(Ones, write_ones);
  ASSERT_EQ(added(), 1U);
  EXPECT_STREQ(workloads().back().variants[1].file, __FILE__);
  EXPECT_THAT(rows_of("--kernel ones --impl kokkos --type all"),
              ElementsAre("f32 listed", "f32 write-ones", "f64 listed", "f64 write-ones"));
}

TEST_F(Registration, AProblemThatIsNoTemplateRunsItsOneType) {
  STUDY_KOKKOS_VARIANT(NoTemplate, write_doubles);
  EXPECT_THAT(rows_of("--kernel ones --impl kokkos,host"),
              ElementsAre("f64 write-doubles", "f64 reference"));
}

TEST_F(Registration, AnotherTypeIsRefusedAloneAndSkippedBesideOtherWorkloads) {
  STUDY_KOKKOS_VARIANT(OnlyForDouble<double>, write_ones);
  EXPECT_THAT([] { rows_of("--kernel ones --impl kokkos --type f32"); },
              testing::ThrowsMessage<Error>(HasSubstr("is written for --type f64 only")));
  EXPECT_THAT(rows_of("--kernel copy,ones --impl kokkos --type all"),
              ElementsAre("f32 write-ones skipped: this workload is written for --type f64 only",
                          "f64 write-ones"));
}

TEST_F(Registration, AVariantOfOneTypeIsSkippedForTheOther) {
  STUDY_KOKKOS_VARIANT(Ones<double>, write_doubles);
  STUDY_KOKKOS_VARIANT(Ones, write_ones);
  EXPECT_THAT(workloads().back().types, ElementsAre(Type::f32));
  EXPECT_THAT(rows_of("--kernel ones --impl kokkos --type all"),
              ElementsAre("f32 write-doubles skipped: this variant is written for --type f64 only",
                          "f32 write-ones", "f64 write-doubles", "f64 write-ones"));
}

TEST_F(Registration, AVariantNeverGetsAnotherProblemOfTheSameName) {
  STUDY_KOKKOS_VARIANT(Ones, write_ones);
  STUDY_KOKKOS_VARIANT(NoTemplate, write_doubles);
  EXPECT_EQ(added(), 2U);
}

TEST_F(Registration, ADebugCopyIsRenamedWithItsTwinAndRunsOnRequest) {
  detail::register_variant<Ones<double>>({Impl::kokkos, detail::Build::debug_copy, "", "range"},
                                         write_doubles, nullptr,
                                         {.twin = "textbook", .as_written = true});
  const auto& variants = workloads().back().variants;
  EXPECT_FALSE(variants.at(0).debug_build);
  EXPECT_EQ(variants.at(1).name, "range-debug");
  EXPECT_EQ(variants.at(1).twin, "textbook-debug");
  EXPECT_TRUE(variants.at(1).debug_build && variants.at(1).on_request);
  EXPECT_FALSE(variants.at(1).as_written);
}

}  // namespace
}  // namespace study::test
