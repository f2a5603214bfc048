// The one file here that knows of CUDA: it gives the harness Kokkos's stream.
#include "kokkos/support/runtime.hpp"

#include <memory>

#include "kokkos/support/options.hpp"
#include "kokkos/support/policies.hpp"

namespace study {
namespace {

std::unique_ptr<Space> instance;

}  // namespace

const Space& space() { return *instance; }

KokkosBuild kokkos_build() {
  const std::string version = std::to_string(KOKKOS_VERSION_MAJOR) + "." +
                              std::to_string(KOKKOS_VERSION_MINOR) + "." +
                              std::to_string(KOKKOS_VERSION_PATCH);
  return {version, Space::name(), on_gpu,
          !std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>};
}

std::vector<std::string> kokkos_options() {
  return {options_that_affect_speed.begin(), options_that_affect_speed.end()};
}

KokkosRuntime::KokkosRuntime(int device, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"study", "--kokkos-disable-warnings"});
  flags.push_back("--kokkos-device-id=" + std::to_string(device));
  std::vector<char*> arguments(flags.size() + 1);
  for (std::size_t i = 0; i < flags.size(); ++i) arguments[i] = flags[i].data();
  auto count = static_cast<int>(flags.size());
  Kokkos::initialize(count, arguments.data());
  unknown_flags_.assign(arguments.begin() + 1, arguments.begin() + count);
  instance = std::make_unique<Space>();
}

KokkosRuntime::~KokkosRuntime() {
  instance.reset();
  Kokkos::finalize();
}

CUstream_st* KokkosRuntime::stream() const {
#ifdef STUDY_KOKKOS_ON_GPU
  return instance->cuda_stream();
#else
  return nullptr;
#endif
}

Index KokkosRuntime::tile_limit() const { return largest_tile(); }

bool kokkos_tool_loaded() { return Kokkos::Tools::profileLibraryLoaded(); }

void push_kokkos_region(const std::string& name) { Kokkos::Profiling::pushRegion(name); }

void pop_kokkos_region() { Kokkos::Profiling::popRegion(); }

}  // namespace study
