#include "bench/base/output_file.hpp"
#include "bench/base/text.hpp"
#include "bench/cli/commands/commands.hpp"
#include "bench/measure/this_build.hpp"

namespace study {

namespace fs = std::filesystem;

ExitCode execute(const NewCommand& command) {
  const std::string& name = command.workload;
  const fs::path folder = command.folder;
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
  print(
      fmt::format("cd {}\ncmake -B build && cmake --build build -j\nbuild/study-{} --out "
                  "run.json\nbuild/study-{} explain run.json\n",
                  shell_quoted(folder.string()), name, name));
  return ExitCode::done;
}

}  // namespace study
