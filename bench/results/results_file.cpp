#include "bench/results/results_file.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "bench/results/field_reader.hpp"
#include "bench/results/migration.hpp"
#include "bench/results/trace/trace_file.hpp"

namespace study {
namespace {

using nlohmann::json;

constexpr std::size_t largest_results_file = std::size_t{512} << 20;
constexpr int deepest_nesting = 32;

// Derived fields, such as rates and verdicts, are not read: they are computed again.
Row read_row(const JsonField& json) {
  Row row;
  const FieldReader field(json);
  visit_fields(row, field);
  migrate(json, row);
  if (row.of.size.empty() || row.of.size.size() > 8)
    json["size"].refuse("a list of 1 to 8 extents");
  if (row.copy_in_samples.size() != row.copy_out_samples.size())
    json["copy_out_samples_us"].refuse("as long as copy_in_samples_us");
  if (row.samples.empty() && !json["median_us"].is_null() && row.status == Status::ok)
    json["samples_us"].refuse("the samples behind median_us");
  return row;
}

// Takes each row out of the parser as it ends: as a tree, a file needs ten times its size.
class RowCollector {
 public:
  bool keep(int depth, json::parse_event_t event, const json& parsed) {
    using enum json::parse_event_t;
    if (depth >= deepest_nesting && (event == object_start || event == array_start))
      throw BadInput("it nests deeper than the limit of {} levels", deepest_nesting);
    if (depth == 1 && event == key) return enter(parsed.get<std::string>());
    if (!in_rows_ || depth != 2 || event == object_start || event == array_start) return true;
    // A newer schema may have other rows, and its number may come after them.
    try {
      if (fault.empty())
        rows.push_back(read_row({parsed, fmt::format("results[{}]", rows.size())}));
    } catch (const BadInput& error) {
      fault = error.what();
    }
    return false;
  }

  std::vector<Row> rows;
  std::string fault;

 private:
  bool enter(const std::string& name) {
    static const Names wanted{"schema",   "kind",        "complete",    "context", "experiment",
                              "results",  "workloads",   "rules",       "sources", "shared_sources",
                              "programs", "given_pairs", "compilations"};
    in_rows_ = name == "results";
    if (!contains(wanted, name)) return false;
    if (contains(seen_, name)) throw BadInput("it has '{}' twice", name);
    seen_.push_back(name);
    return true;
  }

  bool in_rows_ = false;
  Names seen_;
};

json parse_tree(std::string_view text, RowCollector& collector) {
  if (text.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == std::string_view::npos)
    throw BadInput("it is empty");
  if (text.substr(0, 8).find('\0') != std::string_view::npos)
    throw BadInput("it is UTF-16 or not text; save it as UTF-8");
  try {
    return json::parse(text, [&](int depth, json::parse_event_t event, const json& value) {
      return collector.keep(depth, event, value);
    });
  } catch (const json::parse_error& error) {
    if (error.byte > text.size()) throw BadInput("it is truncated: the JSON ends early");
    const std::string detail = split(split(error.what(), "] ").at(1), "; last read").front();
    throw BadInput("it is not valid JSON: {}", shortened(detail, 160));
  } catch (const json::out_of_range&) {
    throw BadInput("it holds a number too large to represent");
  }
}

void require_known_schema(const json& tree) {
  if (!tree.is_object() || !tree.contains("schema"))
    throw BadInput("it is not a study results file: it has no 'schema' field");
  const Index schema = JsonField(tree["schema"], "schema").whole(1, Index{1} << 40);
  if (schema > results_schema) {
    throw BadInput("it has schema {}, newer than the {} that this release reads; use a newer study",
                   schema, results_schema);
  }
}

std::string read_text(const std::string& path) {
  std::error_code unknown;  // as for a pipe
  const bool is_too_large =
      std::filesystem::file_size(path, unknown) > largest_results_file && !unknown;
  std::string text = with_place("cannot read it", [&] {
    return is_too_large ? "" : read_file(path, largest_results_file + 1);
  });
  if (!is_too_large && text.size() <= largest_results_file) return text;
  throw BadInput("it is over the limit of {} MiB", largest_results_file >> 20);
}

Results read_suite(const JsonField& file, std::vector<Row> rows) {
  Results results{.rows = std::move(rows)};
  const FieldReader field(file);
  field("complete", results.complete, rule::required);
  field("context", results.context, rule::required);
  field("workloads", results.workloads);
  field("rules", results.rules);
  field("compilations", results.compilations);
  field("sources", results.sources);
  field("shared_sources", results.sources);
  field.group("experiment", [&](const FieldReader& experiment) {
    experiment("name", results.experiment);
    experiment("conclusion", results.conclusion);
  });
  for (const Row& row : results.rows) {
    if (row.part > 0 && row.part >= std::ssize(results.context.parts))
      throw BadInput("a row names part {}, which context.parts lacks", row.part);
  }
  migrate(file, results);
  return results;
}

}  // namespace

Saved parse_saved(std::string_view text) {
  RowCollector collector;
  const json tree = parse_tree(text, collector);
  require_known_schema(tree);
  const JsonField file(tree, "");
  if (tree.contains("kind") && tree["kind"] == "trace") return read_trace(file);
  if (!tree.contains("results") || !tree["results"].is_array())
    file["results"].refuse("a list of rows");
  if (!collector.fault.empty()) throw BadInput(collector.fault);
  return read_suite(file, std::move(collector.rows));
}

Saved read_saved(const std::string& path) {
  return with_place(path, [&] { return parse_saved(read_text(path)); });
}

Results parse_results(std::string_view text) {
  Saved saved = parse_saved(text);
  if (std::holds_alternative<Trace>(saved)) throw BadInput("it is a trace, not a results file");
  return std::get<Results>(std::move(saved));
}

Results read_results(const std::string& path) {
  return with_place(path, [&] { return parse_results(read_text(path)); });
}

}  // namespace study
