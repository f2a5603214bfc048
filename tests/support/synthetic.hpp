// Made-up results, for testing what is derived from them.
#pragma once

#include <string>

#include "bench/results/suite/results.hpp"

namespace study::test {

inline Context gpu_context() {
  return {.backend = Backend::cuda,
          .device = {.name = "Test GPU",
                     .multiprocessors = 100,
                     .max_block_threads = 1024,
                     .cache_bytes = 50'000'000},
          .cpu = {.multiprocessors = 4, .cache_bytes = 1'000'000},
          .kokkos_version = "4.7.1",
          .kokkos_space = "Cuda",
          .ceilings_gbps = {2000, 2000, 2000},
          .empty_launch_us = 3,
          .rounds = 12,
          .margin_percent = 2};
}

// A row that moves 1 GB with nothing to diagnose, as long as it takes over 500 us.
inline Row timed_row(Impl impl, const std::string& variant, Block block, double microseconds) {
  return {.of = {.kernel = "stencil", .size = {1000, 1000}},
          .impl = impl,
          .variant = variant,
          .block = block,
          .backend = impl == Impl::host ? Backend::host : Backend::cuda,
          .cost = {.bytes = 1e9},
          .footprint_bytes = 1e9,
          .status = Status::ok,
          .launched = {{.grid = {1000}, .block = {256}, .registers = 16}},
          .samples = Samples(12, microseconds)};
}

inline void scale(Row& row, double factor) {
  for (Samples* samples : {&row.samples, &row.final_samples}) {
    for (double& sample : *samples) sample *= factor;
  }
}

// Kokkos takes 5x as written, 1.2x like for like, and the same at best.
inline Results three_ratio_results() {
  Results results{.complete = true, .context = gpu_context()};
  results.rows = {timed_row(Impl::native, "textbook", {128}, 900),
                  timed_row(Impl::native, "textbook", {256}, 1000),
                  timed_row(Impl::native, "tuned", {256}, 700),
                  timed_row(Impl::kokkos, "mdrange", {}, 5000),
                  timed_row(Impl::kokkos, "tiled", {128}, 990),
                  timed_row(Impl::kokkos, "tiled", {256}, 1200),
                  timed_row(Impl::kokkos, "tuned", {512}, 600)};
  auto& rows = results.rows;
  rows[1].as_written = rows[3].as_written = true;
  rows[3].twin = rows[4].twin = rows[5].twin = "textbook";
  rows[6].twin = "tuned";
  rows[2].final_samples = rows[6].final_samples = Samples(12, 710);
  return results;
}

}  // namespace study::test
