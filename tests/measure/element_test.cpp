// How the numbers inside an element are found and compared.
#include <gmock/gmock.h>

#include <complex>

#include "bench/base/text.hpp"
#include "bench/measure/device/matches.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// "f8@0 i4@8": each field's kind, size and offset.
template <class T>
std::string layout() {
  std::vector<std::string> fields;
  for (const Field& field : element_of<T>().fields)
    fields.push_back(
        fmt::format("{}{}@{}", "fiub"[static_cast<int>(field.kind)], field.size, field.offset));
  return join(fields, " ");
}

struct Inner {
  double value;
  bool flag;
};
struct Nested {
  signed char tag;
  Inner pair[2];
  std::byte last;
  alignas(16) std::complex<float> z;
};
struct Derived : Inner {
  double more = 1;
};
class Private {
 public:
  float sum() const { return x_ + y_; }

 private:
  float x_ = 0;
  float y_ = 0;
};
struct HoldsPrivate {
  int first;
  Private second;
};
struct Bits {
  unsigned low : 3;
  float value;
};
struct Long {
  float values[300];
};

TEST(Element, MembersAreFoundThroughArraysStructsAndBases) {
  EXPECT_EQ(layout<Nested>(), "i1@0 f8@8 u1@16 f8@24 u1@32 u1@40 f4@48 f4@52");
  EXPECT_EQ(layout<Derived>(), "f8@0 u1@8 f8@16");
  EXPECT_EQ((layout<std::array<float, 3>>()), "f4@0 f4@4 f4@8");
  EXPECT_EQ((layout<std::array<int, 300>>()), "b1200@0");
}

TEST(Element, ATypeIsNeverDescribedInPart) {
  EXPECT_EQ(layout<Private>(), "");
  EXPECT_EQ(layout<HoldsPrivate>(), "");
  EXPECT_EQ(layout<Bits>(), "");
  EXPECT_EQ(layout<Long>(), "");
}

TEST(Element, UnknownMembersAreRefusedUntilTheirPartsAreNamed) {
  study::Setup setup({});
  setup.output<Private>("pairs", 1);
  EXPECT_THAT([&] { setup.expect("pairs", {}); },
              ThrowsMessage<std::logic_error>(HasSubstr("expect_as or expect_that")));
  EXPECT_THROW(setup.expect_as<Inner>("pairs", {}), std::logic_error);
  setup.expect_as<float>("pairs", {});
  const auto& fields = setup.buffers().at(0).element.fields;
  ASSERT_EQ(fields.size(), 2U);
  EXPECT_EQ(fields[1].offset, 4U);
}

template <class T>
bool passes(const T& actual, const T& expected, Tolerance tolerance) {
  const auto fields = element_of<T>().fields;
  return std::all_of(fields.begin(), fields.end(), [&](const Field& field) {
    const auto of = [&](const T& value) {
      return FieldArray{reinterpret_cast<const std::byte*>(&value), sizeof(T), field};
    };
    return matches({1, tolerance, of(actual), of(expected)}, 0);
  });
}

TEST(Element, OfTheIntegersOnlyAPlainIntTakesATolerance) {
  EXPECT_TRUE(passes(-3, -4, {.absolute = 1}));
  EXPECT_FALSE(passes(-2, -4, {.absolute = 1}));
  EXPECT_FALSE(passes<std::int64_t>(3, 4, {.absolute = 1}));
  EXPECT_FALSE((passes<std::array<int, 2>>({0, 3}, {0, 4}, {.absolute = 1})));
}

TEST(Element, OnlyInfinityMatchesInfinity) {
  EXPECT_TRUE(passes(HUGE_VAL, HUGE_VAL, {.relative = 0.1}));
  EXPECT_FALSE(passes(1.0, HUGE_VAL, {.relative = 0.1}));
}

}  // namespace
}  // namespace study::test
