#include "bench/measure/this_build.hpp"

#include <link.h>

#include <cstring>
#include <set>

#include "bench/base/text.hpp"
#include "common/registry.hpp"

namespace study {
namespace {

std::string build_id_in(const char* notes, std::size_t bytes) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  ElfW(Nhdr) note{};
  for (std::size_t at = 0; at + sizeof note <= bytes; at += padded(note.n_descsz)) {
    std::memcpy(&note, notes + at, sizeof note);
    at += sizeof note + padded(note.n_namesz);
    if (note.n_type != NT_GNU_BUILD_ID || at + note.n_descsz > bytes) continue;
    return hex_text(std::string_view(notes + at, note.n_descsz).substr(0, 8));
  }
  return "";
}

// Unlike the commit, it changes with an edit that is not committed. Installing leaves it alone.
std::string build_id() {
  std::string id;
  const auto read_program = [](dl_phdr_info* program, std::size_t /*size*/, void* result) {
    auto& found = *static_cast<std::string*>(result);
    for (int i = 0; i < program->dlpi_phnum && found.empty(); ++i) {
      const auto& segment = program->dlpi_phdr[i];
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      const auto* start = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
      if (segment.p_type == PT_NOTE) found = build_id_in(start, segment.p_memsz);
    }
    return 1;  // the program comes first, and its libraries are of no interest
  };
  dl_iterate_phdr(read_program, &id);
  return id;
}

}  // namespace

BuildInfo this_build() {
  BuildInfo build = build_info();
  build.cxx_flags = without_folders(build.cxx_flags);
  build.cuda_flags = without_folders(build.cuda_flags);
  build.id = build_id();
  return build;
}

std::vector<Source> sources_of(const std::string& kernel) {
  // A build without nvcc registers no native variant, but still holds the suite's files.
  std::set<std::pair<Impl, std::string>> paths{{Impl::native, "/native/" + kernel + ".cu"}};
  for (const auto& workload : workloads()) {
    for (const auto& variant : workload.variants) {
      if (workload.name == kernel && (variant.impl == Impl::native || variant.impl == Impl::kokkos))
        paths.emplace(variant.impl, fmt::format("/{}", variant.file));
    }
  }
  const auto files = workload_sources();
  std::set<std::string_view> taken;
  std::vector<Source> sources;
  for (const auto& [impl, path] : paths) {
    const TextFile* longest = nullptr;
    for (const TextFile& file : files) {
      if (!path.ends_with(fmt::format("/{}", file.name))) continue;
      if (longest == nullptr || file.name.size() > longest->name.size()) longest = &file;
    }
    if (longest != nullptr && taken.insert(longest->name).second)
      sources.push_back({kernel, impl, std::string(longest->name), std::string(longest->text)});
  }
  return sources;
}

std::filesystem::path package_folder() {
  std::error_code error;
  auto folder = std::filesystem::read_symlink("/proc/self/exe", error);
  // The deepest is an installed program that its own loader starts.
  for (int depth = 0; depth < 4; ++depth) {
    folder = folder.parent_path();
    for (const auto& candidate : {folder, folder / "lib/cmake/study"}) {
      if (std::filesystem::exists(candidate / "studyConfig.cmake", error)) return candidate;
    }
  }
  return {};
}

}  // namespace study
