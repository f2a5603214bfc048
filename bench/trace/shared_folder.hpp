// A hidden folder through which `study` and a program's processes talk, for the length of one run.
#pragma once

#include <filesystem>

#include "bench/results/packing.hpp"

namespace study {

class SharedFolder {
 public:
  // Other nodes should see `parent` too.
  explicit SharedFolder(const std::filesystem::path& parent);
  ~SharedFolder();
  SharedFolder(const SharedFolder&) = delete;
  SharedFolder& operator=(const SharedFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  void give_orders(const auto& orders) const {
    Packer packer;
    packer.pack(orders);
    write_orders(packer.bytes);
  }

 private:
  void write_orders(const std::string& bytes) const;

  std::filesystem::path path_;
};

}  // namespace study
