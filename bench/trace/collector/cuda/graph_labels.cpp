// Kokkos tells tools nothing of a graph's nodes. But the argument that it gives CUDA is the start
// of an object that goes on with two pointers, a shared_ptr and the label (GraphNodeKernelImpl).
// Memory that is not ours is read by a call that cannot fault.
#include "bench/trace/collector/cuda/graph_labels.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <cstddef>

#include "bench/trace/collector/cuda/driver_facts.hpp"
#include "bench/trace/collector/cuda/libraries.hpp"

namespace study {
namespace {

// As GCC's library lays out a std::string.
struct StringImage {
  const char* text;
  std::size_t size;
  std::size_t capacity;  // or the start of a short text
};

bool copy_from(const void* source, void* target, std::size_t size) {
  const iovec from{const_cast<void*>(source), size};
  const iovec to{target, size};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == static_cast<ssize_t>(size);
}

std::string string_at(const char* address) {
  constexpr std::size_t longest_short = 15;
  constexpr std::size_t longest_label = 1024;
  StringImage image{};
  if (!copy_from(address, &image, sizeof image) || image.size > longest_label) return "";
  const bool is_short = image.text == address + offsetof(StringImage, capacity);
  if (image.size > (is_short ? longest_short : image.capacity)) return "";
  std::string text(image.size + 1, '\0');
  if (!copy_from(image.text, text.data(), text.size()) || text.find('\0') != image.size) return "";
  text.pop_back();
  return text;
}

}  // namespace

GraphLabel graph_node_label(CUfunction kernel, void** arguments) {
  // Spelled out, since the headers before CUDA 12.3 lack them.
  using Naming = CUresult(const char**, CUfunction);
  const char* name = nullptr;
  if (!call_driver<Naming>("cuFuncGetName", &name, kernel) &&
      !call_driver<Naming>("cuKernelGetName", &name, kernel))
    return {};
  const std::string symbol = name;
  if (symbol.find("cuda_parallel_launch_local_memory") == std::string::npos) return {symbol};
  const std::size_t size = facts_of(kernel, arguments).parameters.size();
  if (size == 0) return {symbol};
  const std::string label =
      string_at(static_cast<const char*>(arguments[0]) + size + 4 * sizeof(void*));
  return {symbol, label == "[unlabeled]" ? "" : label};
}

}  // namespace study
