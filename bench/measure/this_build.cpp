#include "bench/measure/this_build.hpp"

#include <fmt/chrono.h>
#include <link.h>

#include <algorithm>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "common/registry.hpp"

namespace study {
namespace {

using namespace std::string_view_literals;

// The linker's hash of the program. An uncommitted edit changes it, and installing does not.
std::string build_id() {
  std::string id;
  const auto read_program = [](dl_phdr_info* program, std::size_t /*size*/, void* result) {
    auto& found = *static_cast<std::string*>(result);
    for (int i = 0; i < program->dlpi_phnum && found.empty(); ++i) {
      const auto& segment = program->dlpi_phdr[i];
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      const auto* start = reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr);
      const std::string_view notes(start, segment.p_type == PT_NOTE ? segment.p_memsz : 0);
      const auto at = notes.find("\3\0\0\0GNU\0"sv);  // NT_GNU_BUILD_ID, and the note's owner
      if (at != std::string_view::npos) found = hex_text(notes.substr(at + 8, 8));
    }
    return 1;  // the program comes first, and its libraries are of no interest
  };
  dl_iterate_phdr(read_program, &id);
  return id;
}

// Adds the built-in files that the sources include, however indirectly.
void add_included(std::vector<Source>& sources, const std::vector<TextFile>& files) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (const std::string& line : split(sources[i].text, "\n")) {
      const Names parts = split(line, "\"");
      if (parts.size() < 3 || trim(parts[0]) != "#include") continue;
      const auto file = std::ranges::find_if(files, [&](const TextFile& each) {
        return fmt::format("/{}", each.name).ends_with("/" + parts[1]);
      });
      if (file == files.end() || std::ranges::count(sources, file->name, &Source::file) > 0)
        continue;
      sources.push_back({sources[i].kernel, sources[i].impl, std::string(file->name),
                         std::string(file->text), true});
    }
  }
}

}  // namespace

BuildInfo this_build() {
  BuildInfo build = build_info();
  build.cxx_flags = without_folders(build.cxx_flags);
  build.cuda_flags = without_folders(build.cuda_flags);
  build.id = build_id();
  return build;
}

std::string date_now() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

void add_declarations(Results& results) {
  const Names kernels = kernels_of(results);
  for (const Workload& workload : workloads()) {
    if (!contains(kernels, workload.name)) continue;
    results.workloads.push_back(
        {workload.name, workload.title, workload.form, workload.faithful_port});
    for (const DeclaredRule& rule : workload.rules) results.rules.push_back({rule, workload.name});
  }
}

std::vector<Source> sources_of(const std::string& kernel) {
  // A build without nvcc registers no native variant, but still holds the suite's files.
  std::set<std::pair<Impl, std::string>> paths{
      {Impl::native, fmt::format("/native/{}.cu", kernel)}};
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
  add_included(sources, files);
  return sources;
}

std::filesystem::path package_folder() {
  std::error_code error;
  auto folder = std::filesystem::read_symlink("/proc/self/exe", error);
  // The executable lies deepest, four levels down, when it is the loader of an installed program.
  for (int depth = 0; depth < 4; ++depth) {
    folder = folder.parent_path();
    for (const auto& candidate : {folder, folder / "lib/cmake/study"}) {
      if (std::filesystem::exists(candidate / "studyConfig.cmake", error)) return candidate;
    }
  }
  return {};
}

}  // namespace study
