#include "bench/measure/platform.hpp"

#include <cstdlib>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string requested_tool(const Names& flags) {
  std::string library = variable("KOKKOS_TOOLS_LIBS");
  if (library.empty()) library = variable("KOKKOS_PROFILE_LIBRARY");
  for (const auto& flag : flags) {
    if (flag.starts_with("--kokkos-tools-lib")) library = flag.substr(flag.find('=') + 1);
  }
  return library;
}

}  // namespace

Platform open_platform(const Settings& settings, const std::vector<Impl>& impls) {
  Platform platform{
      choose_platform(settings, impls, kokkos_build(), why_no_gpu()), open_host(), {}};
  if (platform.backend == Backend::host) return platform;
  platform.gpu_index = choose_gpu(settings, gpu_count(), std::getenv("KOKKOS_VISIBLE_DEVICES"));
  platform.gpu = open_gpu(platform.gpu_index.cuda);
  return platform;
}

std::string Platform::main_name() const {
  return gpu ? fmt::format("GPU {} ({})", gpu_index.cuda, gpu->info().id) : "this node's CPU";
}

std::unique_ptr<KokkosRuntime> start_kokkos(const Platform& platform, const Names& flags) {
  if (!platform.why_not(Impl::kokkos).empty()) return nullptr;
  auto kokkos = std::make_unique<KokkosRuntime>(platform.gpu_index.kokkos, flags);
  // Kokkos cannot be given a stream for its default instance, so the harness takes that one.
  platform.main().adopt_stream(kokkos->stream());
  if (!kokkos->unknown_flags().empty()) {
    throw BadInput("Kokkos does not know {}; --kokkos-help lists its flags",
                   listed(kokkos->unknown_flags()));
  }
  if (const auto tool = requested_tool(flags); !tool.empty() && !kokkos_tool_loaded())
    throw BadInput("Kokkos could not load the tool '{}'", tool);
  return kokkos;
}

Names loaded_tools(const Names& flags) {
  Names tools;
  if (kokkos_tool_loaded()) {
    for (const auto& library : split(requested_tool(flags), ";"))
      tools.push_back(library.empty() ? "a Kokkos tool" : split(library, "/").back());
  }
  for (const char* hook :
       {"CUDA_INJECTION64_PATH", "NVTX_INJECTION64_PATH", "NV_COMPUTE_PROFILER_PERFWORKS_DIR"}) {
    if (!variable(hook).empty()) add_once(tools, std::string("a CUDA profiler"));
  }
  return tools;
}

}  // namespace study
