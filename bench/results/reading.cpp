#include "bench/results/reading.hpp"

#include <algorithm>
#include <limits>

#include "bench/base/lists.hpp"
#include "bench/results/fields.hpp"

namespace study {
namespace {

Block read_block(const JsonField& json) {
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
    } else if constexpr (Is<T, std::optional<Names>>) {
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

// The cases of the suite that declare `should_reach_ceiling`, for a file from before that field.
bool was_bound_by_memory(const Case& of) {
  static const Names regular{"clear",   "copy",      "dot",       "histogram", "reduce2d",
                             "stencil", "stencil3d", "transpose", "triad",     "vecadd"};
  return contains(regular, of.kernel) || (of.kernel == "spmv" && of.input == "27-point");
}

// The fields whose default in an older file depends on others.
void fill_in_older_row(const JsonField& json, Row& row) {
  if (json["backend"].is_null() && row.impl == Impl::host) row.backend = Backend::host;
  if (json["counts_launches"].is_null()) row.counts_launches = !json["per_launch_us"].is_null();
  if (json["should_reach_ceiling"].is_null())
    row.should_reach_ceiling = was_bound_by_memory(row.of);
}

}  // namespace

Row read_row(const JsonField& json) {
  Row row;
  const FieldReader field(json);
  visit_fields(row, field);
  fill_in_older_row(json, row);
  if (row.of.size.empty() || row.of.size.size() > 8)
    json["size"].refuse("a list of 1 to 8 extents");
  if (row.copy_in_samples.size() != row.copy_out_samples.size())
    json["copy_out_samples_us"].refuse("as long as copy_in_samples_us");
  if (row.samples.empty() && !json["median_us"].is_null() && row.status == Status::ok)
    json["samples_us"].refuse("the samples behind median_us");
  return row;
}

Results read_all_but_rows(const JsonField& file) {
  Results results;
  results.context.margin_percent = 2;  // for a file that names none
  const FieldReader field(file);
  field("complete", results.complete, rule::required);
  field("context", results.context, rule::required);
  field("sources", results.sources);
  field.group("experiment", [&](const FieldReader& experiment) {
    experiment("name", results.experiment);
    experiment("conclusion", results.conclusion);
  });
  return results;
}

}  // namespace study
