#include "bench/cli/commands.hpp"

#include "bench/base/error.hpp"
#include "bench/base/output_file.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/this_build.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

std::string workload_name(const std::string& given) {
  const std::string name = lower(given);
  if (name.empty() || name.size() > 64 || letters.find(name.front()) == std::string::npos ||
      name.find_first_not_of(fmt::format("{}0123456789-_", letters)) != std::string::npos) {
    throw BadInput(
        "'{}' cannot name a workload: start with a letter, and use up to 64 letters, "
        "digits, - and _",
        given);
  }
  if (name == "all") throw BadInput("'all' cannot name a workload: --kernel all means every one");
  return name;
}

}  // namespace

std::string write_new_project(const Command& command) {
  const std::string name = workload_name(command.operands.front());
  const fs::path folder = command.values.contains("dir") ? command.values.at("dir") : name;
  if (folder.empty()) throw BadInput("--dir needs a folder's name");
  Names taken;
  for (const TextFile& file : starter_project()) {
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(folder / file.name, ignored))) taken.emplace_back(file.name);
  }
  if (!taken.empty())
    throw BadInput("{} already has {}; nothing was written", folder.string(), listed(taken));

  const fs::path package = package_folder();
  const std::string hint = package.empty() ? "" : fmt::format(" HINTS [[{}]]", package.string());
  for (const TextFile& file : starter_project()) {
    const std::string text = replaced(file.text, "starter", name);
    OutputFile("--dir", folder / file.name)
        .write(replaced(text, "study REQUIRED", "study REQUIRED" + hint));
  }
  return fmt::format(
      "cd {}\ncmake -B build && cmake --build build -j\nbuild/study-{} --out "
      "run.json\nbuild/study-{} explain run.json\n",
      shell_quoted(folder.string()), name, name);
}

}  // namespace study
