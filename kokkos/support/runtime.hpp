// What the harness needs of Kokkos, with no Kokkos header.
#pragma once

#include <string>
#include <vector>

#include "common/launch.hpp"

namespace study {

struct KokkosBuild {
  std::string version;
  std::string space;  // the execution space that the variants are compiled for
  bool variants_on_gpu;
  bool needs_gpu;  // a Kokkos with CUDA cannot start without one, whichever space is used
};

KokkosBuild kokkos_build();

// The options that Kokkos was built with, of those that affect speed.
std::vector<std::string> kokkos_options();

// Kokkos runs while this lives.
class KokkosRuntime {
 public:
  // `device` counts along KOKKOS_VISIBLE_DEVICES, where that is set.
  // `flags` are Kokkos's own, such as --kokkos-tools-libs=FILE.
  explicit KokkosRuntime(int device, std::vector<std::string> flags = {});
  ~KokkosRuntime();
  KokkosRuntime(const KokkosRuntime&) = delete;
  KokkosRuntime& operator=(const KokkosRuntime&) = delete;

  const std::vector<std::string>& unknown_flags() const { return unknown_flags_; }
  // That of the default instance. Null if the variants run on the host.
  CUstream_st* stream() const;
  // The most points in an MDRangePolicy's tile.
  Index tile_limit() const;

 private:
  std::vector<std::string> unknown_flags_;
};

bool kokkos_tool_loaded();

// Names what follows for a Kokkos Tools library. Without one they do nothing.
void push_kokkos_region(const std::string& name);
void pop_kokkos_region();

}  // namespace study
