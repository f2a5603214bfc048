#include "tests/support/shell.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"

namespace study::test {

void InFolder::SetUp() {
  std::string pattern = (std::filesystem::temp_directory_path() / "study test XXXXXX").string();
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder = pattern;
}

void InFolder::TearDown() { std::filesystem::remove_all(folder); }

Finished InFolder::shell(const std::string& script) const {
  write(".script", script);
  setenv("study", STUDY_PROGRAM, 1);
  setenv("faulty", STUDY_FAULTY, 1);
  setenv("ordinary", STUDY_ORDINARY, 1);
  setenv("planted", STUDY_PLANTED, 1);
  setenv("tool", STUDY_TOOL, 1);
  setenv("traced", STUDY_TRACED, 1);
  setenv("STUDY_LOCK_DIR", folder.c_str(), 1);
  setenv("source", STUDY_SOURCE, 1);
  setenv("folder", folder.c_str(), 1);
  // NOLINTNEXTLINE(bugprone-command-processor): running a shell is the point
  const int status = std::system("cd \"$folder\" && bash .script </dev/null >.out 2>.errors");
  return {WEXITSTATUS(status), read(".out"), read(".errors")};
}

void InFolder::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((folder / name).parent_path());
  std::ofstream(folder / name, std::ios::binary) << content;
}

std::string InFolder::read(const std::string& name) const {
  return exists(name) ? read_file(folder / name) : "";
}

}  // namespace study::test
