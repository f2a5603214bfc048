// Structs as their bytes, by their lists of fields. Only two parts of one build may exchange them.
#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include "bench/results/suite/fields.hpp"

namespace study {

class Packer {
 public:
  std::string bytes;

  void operator()(const char* /*key*/, const auto& member, const Rule& /*rule*/ = {}) {
    pack(member);
  }
  void group(const char* /*key*/, const auto& visit) { visit(*this); }

  template <class T>
  void pack(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Is<T, std::string>) {
      pack(value.size());
      bytes += value;
    } else if constexpr (Optional<T>) {
      pack(value.has_value());
      if (value) pack(*value);
    } else if constexpr (Is<T, Params::value_type>) {
      pack(value.first);
      pack(value.second);
    } else if constexpr (List<T> || Is<T, Params>) {
      pack(value.size());
      for (const auto& item : value) pack(item);
    } else {
      visit_fields(value, *this);
    }
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class T>
  void operator()(const char* /*key*/, T& member, const Rule& /*rule*/ = {}) {
    member = next<T>();
  }
  void group(const char* /*key*/, const auto& visit) { visit(*this); }

  template <class T>
  T next() {
    T value{};
    if constexpr (std::is_trivially_copyable_v<T>) {
      take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    } else if constexpr (Is<T, std::string>) {
      value = take(next<std::size_t>());
    } else if constexpr (Optional<T>) {
      if (next<bool>()) value = next<typename T::value_type>();
    } else if constexpr (Is<T, Params>) {
      for (auto left = next<std::size_t>(); left > 0; --left) {
        Index& setting = value[next<std::string>()];
        setting = next<Index>();
      }
    } else if constexpr (List<T>) {
      for (auto left = next<std::size_t>(); left > 0; --left)
        value.push_back(next<typename T::value_type>());
    } else {
      visit_fields(value, *this);
    }
    return value;
  }

 private:
  std::string_view take(std::size_t count) {
    // A kernel's stray write can spoil anything in the child.
    if (count > rest_.size()) throw std::runtime_error("a child process sent a damaged message");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }

  std::string_view rest_;
};

}  // namespace study
