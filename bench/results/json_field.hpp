// Typed access to JSON that nobody has checked. Each refusal names the field.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <vector>

#include "bench/results/suite/case.hpp"

namespace study {

// Every reading throws BadInput for a value of another kind. It must not outlive its parent.
class JsonField {
 public:
  JsonField(const nlohmann::json& value, std::string name)
      : value_(&value), name_(std::move(name)) {}

  // An absent field reads as null.
  JsonField operator[](const char* key) const;
  bool is_null() const;
  std::vector<JsonField> items() const;  // none for null
  Names keys() const;

  // Each of these refuses null too.
  std::string text() const;
  bool flag() const;
  double number(double least, double most) const;
  Index whole(Index least, Index most) const;

  template <class Enum>
  Enum word() const {
    static const Names valid = names_of(Enum{});
    return static_cast<Enum>(position_in(valid));
  }

  [[noreturn]] void refuse(const std::string& wanted) const;

 private:
  JsonField(const nlohmann::json& value, const JsonField& parent, const char* key,
            std::size_t index)
      : value_(&value), parent_(&parent), key_(key), index_(index) {}

  std::size_t position_in(const Names& valid) const;
  std::string path() const;

  const nlohmann::json* value_;
  // The path is put together only for a refusal: a large file has millions of fields.
  const JsonField* parent_ = nullptr;
  const char* key_ = nullptr;
  std::size_t index_ = 0;
  std::string name_;
};

}  // namespace study
