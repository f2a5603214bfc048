// Reads Kokkos's configuration, which it gives only as macros.
#pragma once

#include <Kokkos_Macros.hpp>

#include <initializer_list>

namespace study {

// By their CMake names. The host backends are here because a global fence waits for each of them.
constexpr std::initializer_list<const char*> options_that_affect_speed {
#ifdef KOKKOS_ENABLE_DEBUG
  "Kokkos_ENABLE_DEBUG",
#endif
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
      "Kokkos_ENABLE_DEBUG_BOUNDS_CHECK",
#endif
#ifdef KOKKOS_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE
      "Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE",
#endif
#ifdef KOKKOS_ENABLE_IMPL_CUDA_MALLOC_ASYNC
      "Kokkos_ENABLE_IMPL_CUDA_MALLOC_ASYNC",
#endif
#ifdef KOKKOS_ENABLE_IMPL_CUDA_UNIFIED_MEMORY
      "Kokkos_ENABLE_IMPL_CUDA_UNIFIED_MEMORY",
#endif
#ifdef KOKKOS_ENABLE_CUDA_UVM
      "Kokkos_ENABLE_CUDA_UVM",
#endif
#ifdef KOKKOS_ENABLE_IMPL_VIEW_LEGACY
      "Kokkos_ENABLE_IMPL_VIEW_LEGACY",
#endif
#ifdef KOKKOS_ENABLE_IMPL_MDSPAN
      "Kokkos_ENABLE_IMPL_MDSPAN",
#endif
#ifdef KOKKOS_ENABLE_IMPL_REF_COUNT_BRANCH_UNLIKELY
      "Kokkos_ENABLE_IMPL_REF_COUNT_BRANCH_UNLIKELY",
#endif
#ifdef KOKKOS_ENABLE_COMPLEX_ALIGN
      "Kokkos_ENABLE_COMPLEX_ALIGN",
#endif
#ifdef KOKKOS_ENABLE_TUNING
      "Kokkos_ENABLE_TUNING",
#endif
#ifdef KOKKOS_ENABLE_AGGRESSIVE_VECTORIZATION
      "Kokkos_ENABLE_AGGRESSIVE_VECTORIZATION",
#endif
#ifdef KOKKOS_ENABLE_ATOMICS_BYPASS
      "Kokkos_ENABLE_ATOMICS_BYPASS",
#endif
#ifdef KOKKOS_ENABLE_HWLOC
      "Kokkos_ENABLE_HWLOC",
#endif
#ifdef KOKKOS_ENABLE_OPENMP
      "Kokkos_ENABLE_OPENMP",
#endif
#ifdef KOKKOS_ENABLE_THREADS
      "Kokkos_ENABLE_THREADS",
#endif
#ifdef KOKKOS_ENABLE_HPX
      "Kokkos_ENABLE_HPX",
#endif
#ifdef KOKKOS_ENABLE_SERIAL
      "Kokkos_ENABLE_SERIAL",
#endif
#ifdef KOKKOS_IMPL_BUILD_SHARED_LIBS
      "BUILD_SHARED_LIBS",
#endif
// Not an option of the installation: without NDEBUG, its headers check their preconditions.
#if !defined(NDEBUG) || defined(KOKKOS_ENFORCE_CONTRACTS)
      "assertions",
#endif
};

}  // namespace study
