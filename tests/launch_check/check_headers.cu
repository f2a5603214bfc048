#include "tests/launch_check/check_headers.hpp"

#include <study/cuda.cuh>
#include <study/kokkos.hpp>

namespace study {
namespace {

template <class T>
struct IntExtents {
  int nx, ny, nz;
};

template <class T>
std::string grids_of(const IntExtents<T>& p, Block block) {
  std::string text;
  for (const dim3 grid : {grid_for({p.nx, p.ny, p.nz}, block), grid_for({p.nx, p.ny}, block)})
    text +=
        std::to_string(grid.x) + "x" + std::to_string(grid.y) + "x" + std::to_string(grid.z) + " ";
  return text;
}

template <int bound, class T>
std::string why_tile_is_skipped(const IntExtents<T>& p, Block tile) {
  try {
    tile_policy<TilePolicy<3, Kokkos::LaunchBounds<bound>>>({p.nx, p.ny, p.nz}, tile);
    return "";
  } catch (const Unsupported& limit) {
    return limit.what();
  }
}

}  // namespace

std::vector<std::string> public_header_faults() {
  std::vector<std::string> faults;
  const auto expect = [&](const std::string& got, const std::string& wanted) {
    if (got != wanted) faults.push_back("expected '" + wanted + "', but got '" + got + "'");
  };
  const IntExtents<float> p{65, 8, 7};
  expect(grids_of(p, {32, 4, 2}), "3x2x4 3x2x1 ");
  expect(why_tile_is_skipped<128>(p, {32, 4}), "");
  expect(why_tile_is_skipped<128>(p, {32, 8}),
         "a tile of 256 points is above the policy's LaunchBounds, 128");
  expect(why_tile_is_skipped<128>(p, {32, 32}),
         "a tile of 1024 points is above the policy's LaunchBounds, 128");
  expect(why_tile_is_skipped<1024>(p, {32, 32}),
         "a tile of 1024 points is above this Kokkos's limit, 512");
  return faults;
}

}  // namespace study
