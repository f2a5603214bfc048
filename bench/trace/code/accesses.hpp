// Follows a launch's pointers and thread indices through its machine code, to each access of global
// memory. It reads every instruction once, so it knows which arrays a warp touches and at what
// stride, but not how often.
#pragma once

#include "bench/trace/code/lane_value.hpp"
#include "bench/trace/code/listing.hpp"
#include "bench/trace/part.hpp"

namespace study {

struct GlobalAccess {
  enum class Kind : std::uint8_t { load, store, atomic };

  Kind kind;
  Index bytes;
  LaneValue address;
  Index offset;  // that the instruction adds to it
};

std::vector<GlobalAccess> accesses_in(const Listing& listing, const LaunchArguments& arguments,
                                      Block block);

}  // namespace study
