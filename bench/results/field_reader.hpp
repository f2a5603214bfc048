// Fills a struct from JSON, by its list of fields. Each refusal names the field.
#pragma once

#include <algorithm>
#include <limits>

#include "bench/results/json_field.hpp"
#include "bench/results/suite/fields.hpp"

namespace study {

inline Block read_block(const JsonField& json) {
  const auto sides = json.items();
  if (sides.empty()) return {};
  if (sides.size() > 3) json.refuse("at most three sides");
  std::array<int, 3> shape{1, 1, 1};
  double threads = 1;
  for (std::size_t i = 0; i < sides.size(); ++i)
    threads *= shape.at(i) = static_cast<int>(sides[i].whole(1, INT32_MAX));
  if (threads > 0x1p52) json.refuse("a shape of at most 2^52 points");
  return {shape[0], shape[1], shape[2]};
}

class FieldReader {
 public:
  explicit FieldReader(const JsonField& object) : object_(object) {}

  void operator()(const char* key, auto& member, const Rule& rule = {}) const {
    if (const JsonField json = object_[key]; rule.required || !json.is_null())
      read(json, member, rule);
  }

  void group(const char* key, const auto& visit) const {
    const JsonField json = object_[key];
    const FieldReader members(json);
    visit(members);
  }

 private:
  template <class T>
  static void read(const JsonField& json, T& value, const Rule& rule) {
    if constexpr (Is<T, bool>) {
      value = json.flag();
    } else if constexpr (Is<T, std::string>) {
      value = json.text();
    } else if constexpr (std::is_enum_v<T>) {
      value = json.word<T>();
    } else if constexpr (Is<T, std::uint64_t>) {
      value = json.whole(0, std::numeric_limits<Index>::max());
    } else if constexpr (std::integral<T>) {
      const double most = std::min({rule.most, 0x1p53, 1.0 * std::numeric_limits<T>::max()});
      value = static_cast<T>(json.whole(static_cast<Index>(rule.least), static_cast<Index>(most)));
    } else if constexpr (Is<T, double>) {
      value = json.number(rule.least, rule.most);
    } else if constexpr (Is<T, Block>) {
      value = read_block(json);
    } else if constexpr (Is<T, Params>) {
      for (const std::string& name : json.keys()) read(json[name.c_str()], value[name], rule);
    } else if constexpr (Optional<T>) {
      read(json, value.emplace(), rule);
    } else if constexpr (List<T>) {
      for (const JsonField& item : json.items()) read(item, value.emplace_back(), rule);
    } else {
      const FieldReader members(json);
      visit_fields(value, members);
      check(json, value);
    }
  }

  // What a rule for one field cannot say.
  static void check(const JsonField& /*json*/, const auto& /*value*/) {}
  static void check(const JsonField& json, const Shard& shard) {
    if (shard.index > 0) json["index"].whole(0, shard.count - 1);
  }
  static void check(const JsonField& json, const Ceilings& gbps) {
    for (const Ceiling ceiling : {Ceiling::copy, Ceiling::read, Ceiling::write}) {
      const bool was_measured = gbps.at(static_cast<std::size_t>(ceiling)) > 0;
      if (was_measured) json[name_of(ceiling).c_str()].number(1e-6, 1e12);
    }
  }

  const JsonField& object_;
};

}  // namespace study
