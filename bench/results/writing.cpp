#include "bench/results/writing.hpp"

#include <nlohmann/json.hpp>

#include "bench/base/text.hpp"
#include "bench/results/fields.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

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
    } else if constexpr (Is<T, std::optional<Names>>) {
      return value ? Json(*value) : Json();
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
    } else {
      return member != T{};
    }
  }
};

Json row_json(const Row& row, const Context& context, const Derived& derived) {
  FieldWriter field(52);
  visit_fields(row, field);
  if (!context.parts.empty()) field.json["part"] = row.part;
  const bool timed = row.timed();
  const auto share = timed ? ceiling_share(row, context) : std::nullopt;
  field.add("median_us", timed ? Json(median_us(row)) : Json());
  field.add("gbps", timed ? Json(gbps(row)) : Json());
  field.add("gflops", timed ? Json(gflops(row)) : Json());
  field.add("ceiling_share", share ? Json(*share) : Json());
  field.add("fits_in_cache", fits_in_cache(row, context));
  if (timed && row.counts_launches) field.add("per_launch_us", per_launch_us(row));
  Json diagnoses = Json::array();
  for (const auto& [id, evidence, remedy] : derived.diagnose(row)) {
    FieldWriter diagnosis;
    diagnosis.add("id", id);
    diagnosis.add("evidence", evidence);
    diagnosis.add("remedy", remedy);
    diagnoses.push_back(std::move(diagnosis.json));
  }
  field.add("diagnoses", std::move(diagnoses));
  return std::move(field.json);
}

Json verdict_json(const Derived::Verdict& verdict) {
  FieldWriter field(16);
  visit_fields(verdict.subject->of, field);
  const auto& interval = verdict.ratio.interval;
  field.add("basis", verdict.basis);
  field.add("ratio", verdict.ratio.value);
  field.add("ci", interval ? Json{interval->low, interval->high} : Json());
  field.add("verdict", verdict.outcome);
  field.group("subject", [&](FieldWriter& row) { visit_configuration(*verdict.subject, row); });
  field.group("baseline", [&](FieldWriter& row) { visit_configuration(*verdict.baseline, row); });
  Json caveats = Json::array();
  for (const auto& [id, evidence] : verdict.caveats)
    caveats.push_back({{"id", name_of(id)}, {"evidence", evidence}});
  field.add("caveats", std::move(caveats));
  return std::move(field.json);
}

// In ASCII, so that no character of a name can steer the terminal that it is printed on.
std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

// An item a line, so that a file is short and its diffs can be read.
void append_list(std::string& text, const char* key, const auto& items, const auto& json_of) {
  text += fmt::format(",\n \"{}\": [", key);
  for (const auto& item : items)
    text.append(&item == items.data() ? "\n  " : ",\n  ").append(dump(json_of(item)));
  text += items.empty() ? "]" : "\n ]";
}

}  // namespace

std::string results_text(const Results& results, const Derived& derived) {
  Json head{{"schema", results_schema},
            {"complete", results.complete},
            {"context", FieldWriter::json_of(results.context)}};
  if (!results.experiment.empty())
    head["experiment"] = {{"name", results.experiment}, {"conclusion", results.conclusion}};
  std::string text = dump(head, 1);
  text.erase(text.rfind("\n}"));
  append_list(text, "results", results.rows,
              [&](const Row& row) { return row_json(row, results.context, derived); });
  append_list(text, "verdicts", derived.verdicts, verdict_json);
  append_list(text, "vendor_verdicts", derived.vendor_verdicts, verdict_json);
  append_list(text, "sources", results.sources,
              [](const Source& source) { return FieldWriter::json_of(source); });
  text += "\n}\n";
  return text;
}

}  // namespace study
