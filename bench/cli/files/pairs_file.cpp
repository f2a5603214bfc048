#include "bench/cli/files/pairs_file.hpp"

#include <set>

#include "bench/base/lists.hpp"
#include "bench/cli/files/toml_file.hpp"
#include "bench/results/field_writer.hpp"

namespace study {
namespace {

constexpr auto opening =
    R"(# Each line pairs a Kokkos kernel with the native kernels that do its work, or with [] for none.
# Several Kokkos kernels may name the same list. Kernels that no line names are paired by guessing.
)";

// A JSON string is a TOML string, but for DEL and for the way that ASCII spells large characters.
std::string toml_string(const std::string& name) {
  return replaced(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace), "\x7f",
                  "\\u007f");
}

Names native_names(const toml::node& node, const std::string& kokkos) {
  if (const auto* name = node.as_string()) return {name->get()};
  const auto* list = node.as_array();
  if (list == nullptr || !(list->empty() || list->is_homogeneous<std::string>()))
    throw BadInput(
        R"('{}' needs a name or a list of names, as in "Kokkos kernel" = ["CUDA kernel"])",
        shortened(kokkos, 200));
  Names names;
  for (const toml::node& item : *list) add_once(names, item.as_string()->get());
  return names;
}

}  // namespace

std::vector<GivenPair> parse_pairs(const std::string& text, const std::string& name) {
  std::vector<GivenPair> pairs;
  std::map<std::string, std::set<std::string>> lists;  // the one that each native kernel is in
  read_entries(text, name, {}, [&](const TomlEntry& entry) {
    const Names natives = native_names(*entry.value, entry.key);
    const std::set list(natives.begin(), natives.end());
    for (const std::string& native : natives) {
      if (lists.try_emplace(native, list).first->second != list)
        throw BadInput("'{}' is in two different lists", shortened(native, 200));
    }
    pairs.push_back({entry.key, natives});
  });
  std::ranges::sort(pairs, {}, &GivenPair::kokkos);
  return pairs;
}

std::vector<GivenPair> read_pairs(const std::string& path) {
  return parse_pairs(read_toml_text("pairs", path), path);
}

std::string pairs_text(const std::vector<KernelPair>& pairs) {
  std::string text = opening;
  for (const KernelPair& pair : pairs) {
    const std::string natives = join(mapped(pair.native, toml_string), ", ");
    if (pair.kokkos.empty()) text += fmt::format("# unpaired native kernel: {}\n", natives);
    const std::string doubt = pair.is_paired() ? pair.doubt : "unpaired";
    for (const std::string& kokkos : pair.kokkos) {
      const std::string line = fmt::format("{} = [{}]", toml_string(kokkos), natives);
      text += doubt.empty() ? line + "\n" : fmt::format("# {}  # {}\n", line, doubt);
    }
  }
  return text;
}

}  // namespace study
