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

  void give_orders(const auto& orders) {
    Packer packer;
    packer.pack(orders);
    orders_ = std::move(packer.bytes);
    if (!write_orders()) refuse_writing();
  }

  // Gives the orders again to a process that asks, after a job script has removed the folder.
  void restore() const;

 private:
  bool write_orders() const;
  [[noreturn]] void refuse_writing() const;

  std::string orders_;
  std::filesystem::path path_;
};

}  // namespace study
