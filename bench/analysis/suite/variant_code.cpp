#include "bench/analysis/suite/variant_code.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::string without_comments(const std::string& line, bool& in_comment) {
  std::string code;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto at = [&](const char* mark) { return line.compare(i, 2, mark) == 0; };
    if (!in_comment && at("//")) break;
    if (at(in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      ++i;
    } else if (!in_comment) {
      code += line[i];
    }
  }
  return trim(code);
}

// Without their comments and indents, and without those that are then empty.
Names lines_of_code(const std::string& source) {
  Names lines;
  bool in_comment = false;
  for (const auto& line : split(source, "\n")) lines.push_back(without_comments(line, in_comment));
  return non_empty(lines);
}

bool is_letter(char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; }

// Words, strings with their quotes, and single signs.
Names tokens_of(const std::string& line) {
  Names tokens;
  for (std::size_t at = 0; at < line.size();) {
    std::size_t end = at + 1;
    if (line[at] == '"') end = std::min(line.find('"', end), line.size() - 1) + 1;
    while (is_letter(line[at]) && end < line.size() && is_letter(line[end])) ++end;
    if (line[at] != ' ' && line[at] != '\t') tokens.push_back(line.substr(at, end - at));
    at = end;
  }
  return tokens;
}

// All from one end of a declaration at namespace scope to the next.
struct Definition {
  UsedCode::key_type place;
  Names tokens{};
  Index lines = 0;
};

void add_definitions(std::vector<Definition>& definitions, const Source& source) {
  Definition open{{source.file, 0}};
  std::ptrdiff_t depth = 0;
  for (const std::string& line : lines_of_code(source.text)) {
    const bool is_frame = line.starts_with("namespace") || line == "}";
    if (line.starts_with('#') || (open.lines == 0 && is_frame)) continue;
    const Names tokens = tokens_of(line);
    append(open.tokens, tokens);
    ++open.lines;
    depth += std::ranges::count(tokens, "{") + std::ranges::count(tokens, "(") -
             std::ranges::count(tokens, "}") - std::ranges::count(tokens, ")");
    if (depth > 0 || !(line.ends_with(';') || line.ends_with('}'))) continue;
    definitions.push_back(open);
    open = {{source.file, open.place.second + 1}};
    depth = 0;
  }
}

// The last word ahead of its parameters, value or body.
std::string defined_name(const Names& tokens) {
  std::string name;
  int brackets = 0;
  bool in_bounds = false;
  for (const std::string& token : tokens) {
    if (token == "__launch_bounds__" || in_bounds) {
      in_bounds = token != ")";
    } else if (token == "<" || token == ">") {
      brackets += token == "<" ? 1 : -1;
    } else if (brackets == 0 && token.find_first_of("(={;") == 0) {
      break;
    } else if (brackets == 0 && is_letter(token[0])) {
      const bool was_class = name == "struct" || name == "class";
      name = token;
      if (was_class) break;
    }
  }
  return name;
}

// By a variant's name, its function's. Only a registration macro can give the two different names.
std::map<std::string, std::string> registered_functions(const std::vector<Definition>& all) {
  std::map<std::string, std::string> functions;
  for (const auto& [place, tokens, lines] : all) {
    if (!tokens[0].starts_with("STUDY_") || !tokens[0].ends_with("_VARIANT")) continue;
    const auto function = std::find_if(std::ranges::find(tokens, ","), tokens.end(),
                                       [](auto& token) { return is_letter(token[0]); });
    if (function == tokens.end()) continue;
    const auto name = std::ranges::search(tokens, Names{".", "name", "="}).end();
    functions[name == tokens.end() ? replaced(*function, "_", "-") : replaced(*name, "\"", "")] =
        *function;
  }
  return functions;
}

bool is_of_model(const Source& source, Impl impl) {
  if (!source.shared) return source.impl == impl;
  return !source.file.starts_with(impl == Impl::native ? "kokkos/" : "native/");
}

}  // namespace

Index code_lines(const std::string& source) {
  Index count = 0;
  bool registering = false;
  for (const std::string& code : lines_of_code(source)) {
    for (const char* start : {"STUDY_NATIVE_VARIANT(", "STUDY_KOKKOS_VARIANT(",
                              "STUDY_VENDOR_VARIANT(", "const Variants<", "const study::Variants<"})
      registering |= code.starts_with(start);
    if (!registering) ++count;
    if (code.ends_with(';')) registering = false;
  }
  return count;
}

std::optional<UsedCode> code_used_by(const Names& variants, Impl impl,
                                     const std::vector<Source>& sources) {
  std::vector<Definition> all;
  for (const Source& source : sources) {
    if (is_of_model(source, impl)) add_definitions(all, source);
  }
  std::map<std::string, std::vector<const Definition*>> by_name;
  for (const Definition& each : all) by_name[defined_name(each.tokens)].push_back(&each);
  const auto functions = registered_functions(all);
  std::set<std::string> of_variants;
  for (const auto& [variant, function] : functions) of_variants.insert(function);

  Names waiting = mapped(variants, [&](const std::string& variant) {
    return functions.contains(variant) ? functions.at(variant) : replaced(variant, "-", "_");
  });
  if (!std::ranges::all_of(waiting, [&](auto& name) { return by_name.contains(name); }))
    return std::nullopt;
  UsedCode used;
  while (!waiting.empty()) {
    const auto found = by_name.extract(waiting.back());
    waiting.pop_back();
    if (found.empty()) continue;
    for (const Definition* definition : found.mapped()) {
      used[definition->place] = definition->lines;
      const Names& tokens = definition->tokens;
      for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        // `team` and `range` name variants, but far more often variables.
        const bool is_called = tokens[i + 1] == "(" || tokens[i + 1] == "<";
        if (tokens[i - 1] != "." && (is_called || !of_variants.contains(tokens[i])))
          waiting.push_back(tokens[i]);
      }
    }
  }
  return used;
}

}  // namespace study
