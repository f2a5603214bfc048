// Finds the numbers inside a buffer's element type, so that verification can give each float its
// tolerance, compare each integer exactly, and pass over a struct's padding.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

namespace study {

// `bytes` is a type of unknown members that has no padding and no floats, so equal bytes are equal.
enum class Number : std::uint8_t { floating, signed_integer, unsigned_integer, bytes };

// One number in an element. Its offset and size are in bytes.
struct Field {
  Number kind = Number::bytes;
  std::size_t offset = 0;
  std::size_t size = 0;
  int other_part = 0;  // in a complex number, how many bytes away the other part is
};

struct Element {
  std::size_t size = 0;
  std::vector<Field> fields{};  // none if the type's members cannot be found

  bool is_all_floats() const {
    const auto is_float = [](const Field& field) { return field.kind == Number::floating; };
    return !fields.empty() && std::all_of(fields.begin(), fields.end(), is_float);
  }

  void add_member(const Element& member, std::size_t offset) {
    for (const Field& field : member.fields) fields.emplace_back(field).offset += offset;
  }
};

template <class T>
Element element_of();

namespace detail {

template <class T>
concept Float = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class T>
concept Complex = Float<typename T::value_type> &&
                      sizeof(T) == 2 * sizeof(typename T::value_type) &&
                  requires(const T& number) {
  number.imag();
};

// Initialises one member of a struct, whatever its type. It refuses an array or a nested struct,
// whose own members the language then initialises one by one.
struct MemberProbe {
  std::size_t index = 0;
  std::size_t marked_index = 0;
  Element* marked_type = nullptr;

  // Each byte of the marked member is 1, and each byte of any other is 0.
  template <class Member,
            std::enable_if_t<!std::is_aggregate_v<Member> || std::is_union_v<Member>, int> = 0>
  operator Member() const {
    std::array<unsigned char, sizeof(Member)> bytes{};
    if (index == marked_index) {
      *marked_type = element_of<Member>();
      bytes.fill(1);
    }
    return std::bit_cast<Member>(bytes);
  }
};

template <class T, std::size_t... index>
constexpr bool has_at_least(std::index_sequence<index...> /*members*/) {
  return requires { T{MemberProbe{index}...}; };
}

template <class T, std::size_t... index>
constexpr bool has_more_than(std::index_sequence<index...> /*members*/) {
  return requires { T{MemberProbe{index}..., {}}; };
}

// By bisection. The limit bounds the time to compile a struct that holds a large array.
template <class T, std::size_t low = 0, std::size_t high = std::min<std::size_t>(sizeof(T), 256)>
constexpr std::size_t count_members() {
  constexpr std::size_t middle = (low + high + 1) / 2;
  if constexpr (low == high) {
    return low > 0 && !has_more_than<T>(std::make_index_sequence<low>()) ? low : 0;
  } else if constexpr (has_at_least<T>(std::make_index_sequence<middle>())) {
    return count_members<T, middle, high>();
  } else {
    return count_members<T, low, middle - 1>();
  }
}

// Builds a T once for each member, and sees where that member's marked bytes land.
template <class T, std::size_t... index>
std::vector<Field> fields_of_struct(std::index_sequence<index...> /*members*/) {
  Element whole;
  for (std::size_t marked = 0; marked < sizeof...(index); ++marked) {
    Element member;
    alignas(T) std::array<unsigned char, sizeof(T)> bytes{};
    // Otherwise the compiler may drop the zeros, since a new T leaves its padding undefined.
    asm volatile("" : : "r"(bytes.data()) : "memory");
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
    new (bytes.data()) T{MemberProbe{index, marked, &member}...};
#pragma GCC diagnostic pop
    asm volatile("" : : "r"(bytes.data()) : "memory");
    const auto place = std::search_n(bytes.begin(), bytes.end(), member.size, 1);
    if (member.fields.empty() || place == bytes.end()) return {};  // unknown, or a bit-field
    whole.add_member(member, place - bytes.begin());
  }
  return whole.fields;
}

template <class T>
std::vector<Field> fields_of() {
  if constexpr (Float<T>) {
    return {{Number::floating, 0, sizeof(T)}};
  } else if constexpr ((std::is_integral_v<T> || std::is_enum_v<T>)&&sizeof(T) <= 8) {
    return {
        {std::is_signed_v<T> ? Number::signed_integer : Number::unsigned_integer, 0, sizeof(T)}};
  } else if constexpr (Complex<T>) {
    constexpr int part = sizeof(T) / 2;
    return {{Number::floating, 0, part, part}, {Number::floating, part, part, -part}};
  } else if constexpr (std::is_aggregate_v<T> && std::is_class_v<T>) {
    if constexpr (constexpr std::size_t members = count_members<T>(); members > 0)
      return fields_of_struct<T>(std::make_index_sequence<members>());
  }
  return {};
}

}  // namespace detail

template <class T>
Element element_of() {
  static_assert(std::is_trivially_copyable_v<T>, "a buffer's elements must be trivially copyable");
  Element element{sizeof(T), detail::fields_of<std::remove_cv_t<T>>()};
  if (element.fields.empty() && std::has_unique_object_representations_v<T>)
    element.fields.push_back({Number::bytes, 0, sizeof(T)});
  return element;
}

}  // namespace study
