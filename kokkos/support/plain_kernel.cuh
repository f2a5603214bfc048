// Runs a Kokkos functor from a plain CUDA kernel, in the shape that its policy launches. The body
// and its Views stay as they are, and only the policy's own code is gone.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <type_traits>

#include "kokkos/support/policy_text.hpp"

namespace study::detail {

template <class Thread>
__global__ void plain_kernel(const Thread thread) {
  thread();
}

template <class Thread, int most_threads, int least_blocks>
__global__ void __launch_bounds__(most_threads, least_blocks) plain_kernel(const Thread thread) {
  thread();
}

template <class Tag, class Body, class... Arguments>
__device__ __forceinline__ void call_body(const Body& body, const Arguments&... arguments) {
  if constexpr (std::is_void_v<Tag>) {
    body(arguments...);
  } else {
    body(Tag{}, arguments...);
  }
}

// Kokkos lays a range's threads along y.
template <class Body, class Tag, class Integer>
struct RangeThread {
  using Offset = std::make_unsigned_t<std::common_type_t<Integer, int>>;

  Body body;
  Integer begin;
  Offset count;

  __device__ void operator()() const {
    const Offset offset = Offset{blockIdx.x} * blockDim.y + threadIdx.y;
    if (offset < count) call_body<Tag>(body, static_cast<Integer>(begin + offset));
  }
};

// With `reversed`, x runs along the last index and not the first.
template <class Body, class Tag, class Integer, int rank, bool reversed>
struct TileThread {
  Body body;
  Integer begin[rank];  // along x, y and z
  Integer end[rank];

  __device__ void operator()() const {
    const auto place = [](Integer first, Integer block, Integer side, Integer thread) -> Integer {
      return first + block * side + thread;
    };
    const Integer x = place(begin[0], blockIdx.x, blockDim.x, threadIdx.x);
    const Integer y = place(begin[1], blockIdx.y, blockDim.y, threadIdx.y);
    if constexpr (rank == 2) {
      if (x < end[0] && y < end[1]) call_body<Tag>(body, reversed ? y : x, reversed ? x : y);
    } else {
      const Integer z = place(begin[2], blockIdx.z, blockDim.z, threadIdx.z);
      if (x < end[0] && y < end[1] && z < end[2])
        call_body<Tag>(body, reversed ? z : x, y, reversed ? x : z);
    }
  }
};

// Shared memory starts with the words that a team's reductions use, and scratch follows.
template <class Body, class Tag, class Member>
struct TeamThread {
  Body body;
  int collective_bytes;
  int scratch_bytes;

  __device__ void operator()() const {
    extern __shared__ double team_memory[];
    call_body<Tag>(body, Member(team_memory, collective_bytes, scratch_bytes, nullptr, 0,
                                blockIdx.x, gridDim.x));
  }
};

inline void require_thread_for_each(Index points, Index blocks, Index side) {
  if (ceil_div(points, side) != blocks)
    throw Unsupported("its policy gives a thread several points, which a plain kernel does not");
}

template <class Policy, class Thread>
Work launch_plain(const Policy& policy, const LaunchShape& shape, const Thread& thread) {
  using Bounds = typename Policy::launch_bounds;
  void (*kernel)(Thread) = nullptr;
  if constexpr (Bounds::maxTperB > 0) {
    kernel = plain_kernel<Thread, Bounds::maxTperB, Bounds::minBperSM>;
  } else {
    kernel = plain_kernel<Thread>;
  }
  const dim3 grid(shape.grid.x, shape.grid.y, shape.grid.z);
  const dim3 block(shape.block.x, shape.block.y, shape.block.z);
  return [=, shared = shape.shared_bytes, stream = policy.space().cuda_stream()] {
    kernel<<<grid, block, shared, stream>>>(thread);
  };
}

template <IsRange Policy, class Body>
Work plain_work(const Policy& policy, const Body& body, const LaunchShape& shape) {
  using Thread = RangeThread<Body, typename Policy::work_tag, typename Policy::member_type>;
  const auto count = static_cast<typename Thread::Offset>(policy.end() - policy.begin());
  require_thread_for_each(static_cast<Index>(count), shape.grid.x, shape.block.y);
  return launch_plain(policy, shape, Thread{body, policy.begin(), count});
}

template <IsMDRange Policy, class Body>
Work plain_work(const Policy& policy, const Body& body, const LaunchShape& shape) {
  constexpr int rank = Policy::rank;
  if constexpr (rank != 2 && rank != 3) {
    throw Unsupported("a plain kernel takes the place of an MDRangePolicy of rank 2 or 3 only");
  } else {
    // Up to 5.0, x runs along the first index in either order of iteration.
    constexpr bool reversed =
        KOKKOS_VERSION >= 50099 && Policy::inner_direction == Kokkos::Iterate::Right;
    using Integer = typename Policy::index_type;
    TileThread<Body, typename Policy::work_tag, Integer, rank, reversed> thread{body, {}, {}};
    const std::array blocks{shape.grid.x, shape.grid.y, shape.grid.z};
    const std::array sides{shape.block.x, shape.block.y, shape.block.z};
    for (int axis = 0; axis < rank; ++axis) {
      const int index = reversed ? rank - 1 - axis : axis;
      thread.begin[axis] = static_cast<Integer>(policy.m_lower[index]);
      thread.end[axis] = static_cast<Integer>(policy.m_upper[index]);
      require_thread_for_each(policy.m_upper[index] - policy.m_lower[index], blocks[axis],
                              sides[axis]);
    }
    return launch_plain(policy, shape, thread);
  }
}

template <IsTeam Policy, class Body>
Work plain_work(const Policy& policy, const Body& body, const LaunchShape& shape) {
  if (policy.scratch_size(1, shape.block.y) > 0)
    throw Unsupported("a plain kernel has no scratch memory of level 1");
  require_thread_for_each(policy.league_size(), shape.grid.x, 1);
  using Thread = TeamThread<Body, typename Policy::work_tag, typename Policy::member_type>;
  const auto collective_bytes = static_cast<int>(sizeof(double)) * (shape.block.y + 2);
  const int scratch_bytes = static_cast<int>(shape.shared_bytes) - collective_bytes;
  return launch_plain(policy, shape, Thread{body, collective_bytes, scratch_bytes});
}

// Before CUDA 12.1, and before Volta, a kernel's arguments are at most 4 KiB.
template <class Policy, class Body>
concept HasPlainKernel =
    (IsRange<Policy> || IsMDRange<Policy> ||
     IsTeam<Policy>)&&std::is_same_v<typename Policy::execution_space, Space> &&
    sizeof(Body) <= 4000;

}  // namespace study::detail
