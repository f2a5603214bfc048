// Makes JSON of a struct, by its list of fields.
#pragma once

#include <nlohmann/json.hpp>

#include "bench/results/suite/fields.hpp"

namespace study {

using Json = nlohmann::ordered_json;

class FieldWriter {
 public:
  Json json = Json::object();

  // Growing would copy every field, which in a long file takes most of the time of a save.
  explicit FieldWriter(std::size_t room = 8) { json.get_ref<Json::object_t&>().reserve(room); }

  // The key must be new to the object.
  void add(const char* key, Json value) {
    json.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
  }

  template <class T>
  void operator()(const char* key, const T& member, const Rule& rule = {}) {
    if (!rule.only_if_set || is_set(member)) add(key, json_of(member, rule));
  }

  void group(const char* key, const auto& visit) {
    FieldWriter members;
    visit(members);
    add(key, std::move(members.json));
  }

  template <class T>
  static Json json_of(const T& value, const Rule& rule = {}) {
    if constexpr (std::is_enum_v<T>) {
      return name_of(value);
    } else if constexpr (Is<T, double>) {
      return rule.as_whole && value < 0x1p63 ? Json(static_cast<std::int64_t>(value)) : Json(value);
    } else if constexpr (Is<T, Block>) {
      if (rule.all_sides) return {value.x, value.y, value.z};
      return value.automatic() ? Json() : Json(sides_of(value));
    } else if constexpr (Optional<T>) {
      return value ? json_of(*value, rule) : Json();
    } else if constexpr (requires(FieldWriter writer) { visit_fields(value, writer); }) {
      FieldWriter members;
      visit_fields(value, members);
      return std::move(members.json);
    } else if constexpr (List<T>) {
      Json items = Json::array();
      for (const auto& item : value) items.push_back(json_of(item, rule));
      return items;
    } else {
      return value;
    }
  }

 private:
  template <class T>
  static bool is_set(const T& member) {
    if constexpr (requires { member.empty(); }) {
      return !member.empty();
    } else if constexpr (Optional<T>) {
      return member.has_value();
    } else if constexpr (std::equality_comparable<T>) {
      return member != T{};
    } else {
      return true;
    }
  }
};

// In ASCII, so that no character of a name can steer the terminal that it is printed on.
inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

}  // namespace study
