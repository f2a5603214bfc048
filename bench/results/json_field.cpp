#include "bench/results/json_field.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

#include "bench/base/error.hpp"
#include "bench/base/text.hpp"

namespace study {

JsonField JsonField::operator[](const char* key) const {
  static const nlohmann::json absent;
  if (!is_null() && !value_->is_object()) refuse("an object");
  const auto found = value_->find(key);
  return {found == value_->end() ? absent : *found, *this, key, 0};
}

bool JsonField::is_null() const { return value_->is_null(); }

std::vector<JsonField> JsonField::items() const {
  if (!is_null() && !value_->is_array()) refuse("a list");
  std::vector<JsonField> fields;
  fields.reserve(value_->size());
  for (const auto& item : *value_) fields.push_back({item, *this, nullptr, fields.size()});
  return fields;
}

Names JsonField::keys() const {
  if (!value_->is_object()) refuse("an object");
  Names names;
  for (const auto& item : value_->items()) names.push_back(item.key());
  return names;
}

std::string JsonField::text() const {
  if (!value_->is_string()) refuse("text");
  return value_->get<std::string>();
}

bool JsonField::flag() const {
  if (!value_->is_boolean()) refuse("true or false");
  return value_->get<bool>();
}

double JsonField::number(double least, double most) const {
  if (!value_->is_number() || value_->get<double>() < least || value_->get<double>() > most)
    refuse(fmt::format("a number from {:g} to {:g}", least, most));
  return value_->get<double>();
}

Index JsonField::whole(Index least, Index most) const {
  // Some editors write every number with a point or an exponent.
  const double value = value_->is_number() ? value_->get<double>() : NAN;
  if (value != std::floor(value) || value < static_cast<double>(least) ||
      value > static_cast<double>(most))
    refuse(fmt::format("a whole number from {} to {}", least, most));
  if (value_->is_number_integer() && value_->get<Index>() >= least) return value_->get<Index>();
  return value >= static_cast<double>(most) ? most : static_cast<Index>(value);
}

std::size_t JsonField::position_in(const Names& valid) const {
  const auto found = std::find(valid.begin(), valid.end(), lower(text()));
  if (found == valid.end()) refuse("one of " + join(valid, ", "));
  return found - valid.begin();
}

void JsonField::refuse(const std::string& wanted) const {
  if (is_null()) throw BadInput("{} is missing; it must be {}", path(), wanted);
  const std::string shown = value_->is_structured() ? fmt::format("an {}", value_->type_name())
                                                    : shortened(value_->dump(-1, ' ', true), 40);
  throw BadInput("{} is {}; it must be {}", path(), shown, wanted);
}

std::string JsonField::path() const {
  if (parent_ == nullptr) return name_;
  const std::string above = parent_->path();
  if (key_ == nullptr) return fmt::format("{}[{}]", above, index_);
  return above.empty() ? key_ : fmt::format("{}.{}", above, key_);
}

}  // namespace study
