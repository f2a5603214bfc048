#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

namespace study::test {

struct Finished {
  int code;
  std::string out;
  std::string errors;
};

// Gives each test an empty working folder, with a space in its name.
class InFolder : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  // Bash, with $study for the built program and $source for the repository. $faulty, $ordinary,
  // $planted and $tool are built from tests/programs/, and $traced is the folder of the programs to
  // trace.
  Finished shell(const std::string& script) const;
  Finished study(const std::string& arguments) const { return shell("\"$study\" " + arguments); }

  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const { return std::filesystem::exists(folder / name); }

  std::filesystem::path folder;
};

}  // namespace study::test
