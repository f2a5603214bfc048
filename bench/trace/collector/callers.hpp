#pragma once

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <filesystem>

#include "bench/trace/part.hpp"

namespace study {

// This thread's stack, without the frames of CUDA's libraries and of the collector.
inline std::vector<Caller> own_callers() {
  std::array<void*, 40> frames{};
  const int count = backtrace(frames.data(), frames.size());
  std::vector<Caller> callers;
  for (int i = 0; i < count; ++i) {
    Dl_info symbol{};
    link_map* object = nullptr;
    if (dladdr1(frames.at(i), &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0)
      continue;
    const std::string_view name = object->l_name;
    const auto is = [&](const char* library) { return name.find(library) != name.npos; };
    if (is("/libcuda") || is("/libcupti") || is("/libstudy-trace") || is("/libc.so")) continue;
    std::error_code ignored;
    // A frame holds the address after its call.
    callers.push_back({std::filesystem::canonical(name.empty() ? "/proc/self/exe" : name, ignored),
                       reinterpret_cast<std::uint64_t>(frames.at(i)) - object->l_addr - 1});
  }
  return callers;
}

}  // namespace study
