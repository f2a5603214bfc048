#include "bench/plan/platform_choice.hpp"

#include <algorithm>

#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {

PlatformChoice choose_platform(const Settings& settings, const std::vector<Impl>& impls,
                               const KokkosBuild& kokkos, const std::string& no_gpu) {
  const bool wants_cuda = contains(impls, Impl::native) || contains(impls, Impl::vendor);
  const bool names_gpu =
      settings.backend == Backend::cuda || (settings.device > 0 && !settings.backend);
  if (names_gpu && !no_gpu.empty()) {
    throw Error(ExitCode::no_device, "the cuda backend needs an NVIDIA GPU: {}", no_gpu);
  }

  const bool gpu_is_of_use = no_gpu.empty() && (wants_cuda || kokkos.variants_on_gpu);
  PlatformChoice choice;
  choice.backend =
      settings.backend.value_or(names_gpu || gpu_is_of_use ? Backend::cuda : Backend::host);
  const auto rule_out = [&](Impl impl, const std::string& reason) {
    choice.unavailable.at(static_cast<std::size_t>(impl)) = reason;
  };

  if (choice.backend == Backend::host) {
    const std::string cause = settings.backend ? "--backend host was given" : no_gpu;
    for (const Impl impl : {Impl::native, Impl::vendor, Impl::control}) {
      rule_out(impl, fmt::format("{} needs an NVIDIA GPU ({})", name_of(impl), cause));
    }
    if (kokkos.variants_on_gpu || (kokkos.needs_gpu && !no_gpu.empty())) {
      rule_out(Impl::kokkos,
               "this build's Kokkos is for the GPU; ./study --backend host builds one for the CPU");
    }
  } else if (!kokkos.variants_on_gpu) {
    rule_out(Impl::kokkos, fmt::format("this Kokkos runs on the CPU ({}). For the GPU, set "
                                       "Kokkos_ROOT to one built with -DKokkos_ENABLE_CUDA=ON, or "
                                       "run ./study setup --pinned-kokkos where there is a network",
                                       kokkos.space));
    rule_out(Impl::control, "control needs a Kokkos that runs on the GPU");
  }

  const bool none_can_run =
      std::ranges::none_of(impls, [&](Impl impl) { return choice.why_not(impl).empty(); });
  const bool kokkos_backend_missing =
      settings.backend && contains(impls, Impl::kokkos) && !choice.why_not(Impl::kokkos).empty();
  if (kokkos_backend_missing) throw Error(ExitCode::no_device, choice.why_not(Impl::kokkos));
  if (none_can_run) throw Error(ExitCode::no_device, choice.why_not(impls.back()));
  return choice;
}

GpuIndex choose_gpu(const Settings& settings, int count, const char* visible) {
  Names all;
  for (int index = 0; index < count; ++index) all.push_back(std::to_string(index));
  const Names usable = visible == nullptr ? all : mapped(split(visible, ","), trim);
  for (const std::string& gpu : usable) {
    if (!contains(all, gpu))
      throw Error(ExitCode::no_device,
                  "KOKKOS_VISIBLE_DEVICES names '{}', but this machine has {}, numbered from 0",
                  gpu, counted(count, "GPU"));
  }
  // A rank that the scheduler has bound to a GPU sees only that one.
  const auto choices = static_cast<int>(usable.size());
  const int place = settings.device.value_or(settings.gpu_slot % choices);
  if (place >= choices)
    throw Error(ExitCode::no_device, "--device {}: {} has {}, numbered from 0", place,
                visible == nullptr ? "this machine" : "KOKKOS_VISIBLE_DEVICES",
                counted(choices, "GPU"));
  return {std::stoi(usable[place]), place};
}

}  // namespace study
