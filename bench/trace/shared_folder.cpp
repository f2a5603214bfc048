#include "bench/trace/shared_folder.hpp"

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

void SharedFolder::write_orders(const std::string& bytes) const {
  if (!(std::ofstream(path_ / orders_file, std::ios::binary) << bytes << std::flush))
    throw Error(ExitCode::failed, "cannot write in {}: {}", path_.string(), std::strerror(errno));
}

}  // namespace study
