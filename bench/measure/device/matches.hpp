// The checks that verification runs on each element, the same on the host and the GPU.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/problem.hpp"

namespace study {

// Repeated, this byte is a NaN in both floating types and -1 in an integer.
constexpr unsigned char poison_byte = 0xff;

inline bool is_poison(const std::byte* data, std::size_t bytes) {
  return std::all_of(data, data + bytes, [](std::byte b) { return b == std::byte{poison_byte}; });
}

// One field of every element of a buffer.
struct FieldArray {
  const std::byte* data = nullptr;
  std::size_t element_size = 0;
  Field field{};

  STUDY_HOST_DEVICE const std::byte* at(Index i) const {
    return data + i * element_size + field.offset;
  }
};

// Of `count` elements, all on one device.
struct Comparison {
  Index count;
  Tolerance tolerance;
  FieldArray actual;
  FieldArray expected;
  FieldArray scale{};
};

template <class T>
STUDY_HOST_DEVICE T load(const void* from, std::size_t bytes = sizeof(T)) {
  T value{};
  memcpy(&value, from, bytes);
  return value;
}

STUDY_HOST_DEVICE inline Index integer_at(const std::byte* at, const Field& field) {
  const std::size_t unused_bits = 64 - 8 * field.size;
  return load<Index>(at, field.size) << unused_bits >> unused_bits;
}

STUDY_HOST_DEVICE inline double number_at(const std::byte* at, const Field& field) {
  if (field.kind != Number::floating) return static_cast<double>(integer_at(at, field));
  return field.size == sizeof(float) ? load<float>(at) : load<double>(at);
}

STUDY_HOST_DEVICE inline bool matches(const Comparison& comparison, Index i) {
  const auto& [count, tolerance, actual, expected, scale] = comparison;
  const Field& field = actual.field;
  // Equal bytes come first: an element that should stay unwritten keeps its poison, a NaN.
  std::size_t same = 0;
  while (same < field.size && actual.at(i)[same] == expected.at(i)[same]) ++same;
  if (same == field.size) return true;
  const bool is_plain_int = field.kind == Number::signed_integer && field.size == sizeof(int) &&
                            actual.element_size == sizeof(int);
  if (field.kind != Number::floating && !is_plain_int) return false;

  const double wanted = number_at(expected.at(i), field);
  const double magnitude = field.other_part == 0
                               ? fabs(wanted)
                               : hypot(wanted, number_at(expected.at(i) + field.other_part, field));
  double limit = tolerance.absolute + tolerance.relative * magnitude;
  if (scale.data != nullptr) limit += tolerance.scaled * number_at(scale.at(i), scale.field);
  const double error = fabs(number_at(actual.at(i), field) - wanted);
  return error <= limit && error < HUGE_VAL;
}

// Summed over a buffer's 4-byte words, these make a checksum that depends on each word's place.
STUDY_HOST_DEVICE inline std::uint64_t checksum_term(const void* data, Index bytes, Index i) {
  const auto* word = static_cast<const std::uint32_t*>(data) + i;
  return Random{bytes - 4 * i >= 4 ? *word : load<std::uint32_t>(word, bytes - 4 * i)}.bits(i);
}

}  // namespace study
