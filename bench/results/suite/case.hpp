// One problem under one set of conditions. Only rows of the same case are set against each other.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/base/names.hpp"
#include "common/vocabulary.hpp"

namespace study {

enum class Memory : std::uint8_t {
  device,
  pinned,
  managed_untouched,
  managed_host,
  managed_prefetched
};
enum class Timer : std::uint8_t { events, wall };
enum class Cache : std::uint8_t { cold, warm };

inline Names names_of(Impl /*tag*/) { return {"native", "kokkos", "vendor", "host", "control"}; }
inline Names names_of(Type /*tag*/) { return {"f32", "f64"}; }
inline Names names_of(Ceiling /*tag*/) { return {"copy", "read", "write", "none"}; }
inline Names names_of(Timer /*tag*/) { return {"events", "wall"}; }
inline Names names_of(Cache /*tag*/) { return {"cold", "warm"}; }
inline Names names_of(Memory /*tag*/) {
  return {"device", "pinned", "managed-untouched", "managed-host", "managed-prefetched"};
}
inline Names names_of(Form /*tag*/) {
  return {"none",           "flat-loop",      "loop-2d", "loop-3d",
          "flat-reduction", "grid-reduction", "scan",    "short-launch"};
}

constexpr bool is_managed(Memory memory) {
  return memory != Memory::device && memory != Memory::pinned;
}

struct Case {
  std::string kernel{};
  Type type = Type::f32;
  Extents size{};
  int steps = 1;
  std::string input{};  // the kind of data, or a matrix file's name
  Memory memory = Memory::device;
  Timer timer = Timer::events;
  Cache cache = Cache::cold;
  Params params{};

  friend auto operator<=>(const Case&, const Case&) = default;
};

double points_in(const Extents& size);
std::string size_text(const Extents& size);     // "4096x4096"
Extents sides_of(Block block);                  // without trailing ones
std::string block_text(Block block);            // "256", "32x8" or "auto"
std::string params_text(const Params& params);  // "order=4, particles=16"
// "stencil f32 16x16, 5000 steps": the conditions appear where they are not the defaults.
std::string case_text(const Case& of);

}  // namespace study
