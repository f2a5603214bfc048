// Where the Kokkos variants run, and Views of the harness's buffers.
#pragma once

#include <Kokkos_Core.hpp>

#include <type_traits>

#include "common/arrays.hpp"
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

// The same with further memory traits, such as Kokkos::RandomAccess.
template <class Data, unsigned traits>
using ViewWith = Kokkos::View<Data, Kokkos::LayoutLeft, Space::memory_space,
                              Kokkos::MemoryTraits<Kokkos::Unmanaged | traits>>;

// Kokkos's Model, for an algorithm that is shared with CUDA. See common/arrays.hpp.
struct Views {
  template <class Data>
  using Array = View<Data>;
};

// A View of an array's elements, and one of its 16-byte packs.
template <class Data>
using PackedView = Packed<Views, Data>;

}  // namespace study
