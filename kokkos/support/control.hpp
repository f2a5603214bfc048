// Gives a parallel_for its control row, which tells its policy's cost from its body's.
#pragma once

#include "kokkos/support/policy_text.hpp"

#if defined(STUDY_KOKKOS_ON_GPU) && !defined(STUDY_NO_CONTROLS)
#include "kokkos/support/plain_kernel.cuh"
#endif

namespace study {

// Returns `work`, which is a Kokkos::parallel_for of this policy and body, and notes the policy's
// line. In a control row it returns the same body in a plain CUDA kernel instead.
template <class Policy, class Body>
Work with_control(const Policy& policy, [[maybe_unused]] const Body& body, Work work) {
  note_policy(policy);
#if defined(STUDY_KOKKOS_ON_GPU) && !defined(STUDY_NO_CONTROLS)
  if constexpr (detail::HasPlainKernel<Policy, Body>) {
    if (current_preparation != nullptr && current_preparation->shape_of) {
      ++current_preparation->plain_kernels;
      const LaunchShape shape =
          current_preparation->shape_of([&] { Kokkos::parallel_for("control", policy, body); });
      return detail::plain_work(policy, body, shape);
    }
  }
#endif
  return work;
}

}  // namespace study
