// The checks that verification runs on each element, the same on the host and the GPU.
#pragma once

#include <cstdint>
#include <cstring>

#include "common/problem.hpp"

namespace study {

// Repeated, this byte is a NaN in both floating types and -1 as an int.
constexpr unsigned char poison_byte = 0xff;

// Arrays of `count` elements, all on one device.
struct Comparison {
  Element element;
  Index count;
  Tolerance tolerance;
  const void* actual;
  const void* expected;
  const void* scale = nullptr;
};

template <class T>
STUDY_HOST_DEVICE bool matches(const Comparison& comparison, Index i) {
  const T actual = static_cast<const T*>(comparison.actual)[i];
  const T expected = static_cast<const T*>(comparison.expected)[i];
  // Equal bits come first: padding is expected to keep its poison, which is a NaN.
  using Bits = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  Bits actual_bits;
  Bits expected_bits;
  memcpy(&actual_bits, &actual, sizeof(T));
  memcpy(&expected_bits, &expected, sizeof(T));
  if (actual_bits == expected_bits) return true;
  const double wanted = expected;
  const double error = actual - wanted;
  const Tolerance& tolerance = comparison.tolerance;
  double limit = tolerance.absolute + tolerance.relative * (wanted < 0 ? -wanted : wanted);
  if (comparison.scale != nullptr)
    limit += tolerance.scaled * static_cast<const T*>(comparison.scale)[i];
  return error <= limit && -error <= limit;
}

// Summed over a buffer, these make a checksum that depends on each word's place.
STUDY_HOST_DEVICE inline std::uint64_t checksum_term(std::uint32_t word, Index i) {
  return Random{word}.bits(i);
}

// Calls visit(T{}) for the type that `element` stands for.
template <class Visit>
auto with_element_type(Element element, const Visit& visit) {
  if (element == Element::f32) return visit(float{});
  if (element == Element::f64) return visit(double{});
  return visit(int{});
}

}  // namespace study
