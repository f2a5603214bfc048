#include "common/workloads/halo.hpp"

#include "common/algorithms/fused_halo.hpp"
#include "native/support/grid.cuh"

namespace study {
namespace {

template <class T>
__global__ void move_face(Halo<T> p, Face face, int field, bool packing) {
  if (thread_x() >= face.cells()) return;
  const auto i = static_cast<unsigned>(thread_x());
  const int x = i % face.size[0];
  const int y = i / face.size[0] % face.size[1];
  const int z = i / face.size[0] / face.size[1];
  T& in_message = p.messages[face.message + field * face.cells() + i];
  if (packing) {
    in_message = p.values[p.index(face.from[0] + x, face.from[1] + y, face.from[2] + z, field)];
  } else {
    p.values[p.index(face.to[0] + x, face.to[1] + y, face.to[2] + z, field)] = in_message;
  }
}

template <class T>
Work textbook(const Halo<T>& p, const Launch& launch) {
  std::vector<Work> launches;
  for (const bool packing : {true, false}) {
    for (const Face& face : p.faces()) {
      for (int field = 0; field < p.fields; ++field)
        launches.push_back(
            linear_launch(move_face<T>, face.cells(), launch, p, face, field, packing));
    }
  }
  return in_order(launches);
}
STUDY_NATIVE_VARIANT(Halo, textbook, .summary = "a kernel for each face of each field",
                     .blocks = {{256}}, .as_written = true);

template <class T>
Work tuned(const Halo<T>& p, const Launch& launch) {
  const MoveHaloCell<Pointers, T, true> pack(p);
  const MoveHaloCell<Pointers, T, false> unpack(p);
  return in_order(
      {for_each_item(pack.items(), launch, pack), for_each_item(unpack.items(), launch, unpack)});
}
STUDY_NATIVE_VARIANT(Halo, tuned, .summary = "one kernel packs everything, and one unpacks it",
                     .blocks = halo_blocks());

}  // namespace
}  // namespace study
