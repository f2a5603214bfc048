// Which rows a variant gets: its blocks, and its controls.
#pragma once

#include <string>
#include <vector>

#include "bench/plan/options.hpp"

namespace study {

// The block that a first port would use: the sweep's first of 256 threads, or else its first.
Block usual_block(const Variant& variant);

// The variant's policy line, or for teams that declare none a plain TeamPolicy.
std::string policy_of(const Variant& variant);

std::vector<Block> sweep(const RegisteredVariant& variant, const Selection& selection,
                         Backend backend);

// CUDA has no default block, so `auto` gives a native variant its usual one.
Block block_to_launch(const RegisteredVariant& variant, Block requested);

// Empty when nothing rules the block out before the variant is asked.
std::string why_block_cannot_run(const Variant& variant, Block block, const DeviceInfo& device);

// A Kokkos row's own functor in a plain CUDA kernel of the same shape.
struct Control {
  const RegisteredVariant* of;
  Block block;
};

// Every row of the named variants. With no names, the rows that `explain` goes through: Kokkos as
// written, and its twin at the textbook kernel's block.
std::vector<Control> controls_for(const RegisteredWorkload& workload, const Selection& selection,
                                  const Names& variants);

}  // namespace study
