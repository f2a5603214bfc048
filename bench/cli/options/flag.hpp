// A flag, and the kinds of flag. Each refers to the setting that it fills, which must outlive it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/options/command.hpp"
#include "bench/cli/options/values.hpp"

namespace study {

enum class FlagKind : std::uint8_t { list, value, toggle };

using Text = const std::string&;

// Throws BadInput for text that the setting cannot take.
using Store = std::function<void(Text text)>;

struct Flag {
  std::string name;
  FlagKind kind;
  std::string placeholder;
  std::string help;
  Store store;
  // How the stored command spells an accepted value, where the usual way would misread.
  std::function<std::string(Text text)> respell{};
  std::string alias{};
};

using Flags = std::vector<Flag>;

inline Flag switch_flag(Text name, bool& to, Text help) {
  return {name, FlagKind::toggle, "", help, [=, &to](Text text) { to = parse_switch(name, text); }};
}

Flag count_flag(Text name, auto& to, Index least, Index most, Text help) {
  return {name, FlagKind::value, "N", help,
          [=, &to](Text text) { to = parse_count("--" + name, text, least, most); }};
}

Flag percent_flag(Text name, auto& to, double below, Text help) {
  return {name, FlagKind::value, "PERCENT", help,
          [=, &to](Text text) { to = parse_percent("--" + name, text, below); }};
}

inline Flag names_flag(Text name, Names& to, Text help) {
  return {name, FlagKind::list, "NAMES", help,
          [=, &to](Text text) { to = parse_list("--" + name, text); }};
}

inline Flag output_flag(Text name, std::string& to, Text help) {
  return {name, FlagKind::value, "FILE", help,
          [=, &to](Text text) { to = parse_file("--" + name, text); }};
}

inline Flag input_flag(Text name, std::string& to, Names& inputs, Text help) {
  return {name, FlagKind::value, "FILE", help,
          [=, &to, &inputs](Text text) { inputs.push_back(to = parse_file("--" + name, text)); }};
}

inline Flag folder_flag(Text name, std::string& to, Text help) {
  return {name, FlagKind::value, "DIR", help,
          [=, &to](Text text) { to = parse_folder("--" + name, text); }};
}

// The flags that several commands have.

inline Flag rounds_flag(int& to, Text help) { return count_flag("rounds", to, 1, 10'000, help); }

inline Flag seed_flag(std::uint64_t& to, Text help) {
  return count_flag("seed", to, 0, INT64_MAX, help);
}

inline Flag margin_flag(double& to) {
  return percent_flag("margin", to, 100, "ratios this near 1 are equal (default 2)");
}

inline Flag format_flag(Format& to) {
  return {"format", FlagKind::value, "NAME", "table (default), json, csv, markdown",
          [&to](Text text) { to = named<Format>("format", text); }};
}

inline Flag note_flag(std::string& to) {
  return {"note", FlagKind::value, "TEXT",
          "a remark, kept with the run and shown beside its Kokkos version",
          [&to](Text text) { to = trim(text); }};
}

inline Flag overhead_flag(Gates& to,
                          Text help = "exit 4 if best Kokkos is slower than best native by more") {
  return percent_flag("max-overhead", to.max_overhead_percent, largest_gate_percent, help);
}

// Each by its name: with no `all`, a doubt that a later release adds is never waived unseen.
inline Flag waive_flag(Gates& to) {
  const auto store = [&to](Text text) {
    for (Text name : parse_list("--waive", text)) add_once(to.waived, named<Doubt>("doubt", name));
  };
  return {"waive", FlagKind::list, "DOUBTS", "let a gate pass despite these, such as weak-baseline",
          store};
}

}  // namespace study
