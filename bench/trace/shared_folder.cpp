#include "bench/trace/shared_folder.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "bench/base/error.hpp"
#include "bench/trace/part.hpp"

namespace study {

SharedFolder::SharedFolder(const std::filesystem::path& parent) {
  std::string name = std::filesystem::absolute(parent / ".study-trace-XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    throw BadInput("cannot make a folder in {} for the trace's parts: {}", parent.string(),
                   std::strerror(errno));
  path_ = name;
}

SharedFolder::~SharedFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

// Only on request: a file that appears during a script's rm -rf makes that fail.
void SharedFolder::restore() const {
  if (rmdir((path_ / request_file).c_str()) == 0) write_orders();
}

// A process must not find half of them.
bool SharedFolder::write_orders() const {
  const auto draft = path_ / "draft";
  return (std::ofstream(draft, std::ios::binary) << orders_ << std::flush) &&
         std::rename(draft.c_str(), (path_ / orders_file).c_str()) == 0;
}

void SharedFolder::refuse_writing() const {
  throw Error(ExitCode::failed, "cannot write in {}: {}", path_.string(), std::strerror(errno));
}

}  // namespace study
