// Where the Kokkos variants run, and Views of the harness's buffers.
#pragma once

#include <Kokkos_Core.hpp>

#include <type_traits>

#include "common/launch.hpp"

namespace study {

#ifdef STUDY_KOKKOS_ON_GPU
using Space = Kokkos::DefaultExecutionSpace;
#else
using Space = Kokkos::DefaultHostExecutionSpace;
#endif

constexpr bool on_gpu = !std::is_same_v<Space, Kokkos::DefaultHostExecutionSpace>;

// The default instance. The harness shares its stream, which is `launch.stream`.
const Space& space();

using Team = Kokkos::TeamPolicy<Space>::member_type;
using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;

// LayoutLeft is a View's default on the GPU: the first index is the contiguous one.
template <class Data, class Layout = Kokkos::LayoutLeft>
using View = Kokkos::View<Data, Layout, Space::memory_space, Unmanaged>;

}  // namespace study
