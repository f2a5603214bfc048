// A halo exchange without the network. The outer layers of each field's interior are packed into a
// message for each of the six faces. Each message is then unpacked into the ghost cells across the
// opposite face, as in a periodic box. A field is indexed (x, y, z), with x contiguous.
#pragma once

#include <algorithm>
#include <array>

#include "common/registry.hpp"

namespace study {

constexpr int halo_faces = 6;

// The cells of a field that one message comes from, and goes to.
struct Face {
  int size[3];
  int from[3];
  int to[3];
  Index message;  // where it starts in the buffer, which holds each field's cells in turn

  STUDY_HOST_DEVICE Index cells() const { return Index{size[0]} * size[1] * size[2]; }
};

inline std::vector<Block> halo_blocks() { return {{128}, {256}, {512}}; }

template <class T>
struct Halo {
  using Value = T;

  static Workload describe() {
    return {.name = "halo",
            .title = "halo packing",
            .summary = "packing and unpacking the six faces of several fields, for an exchange",
            .size_format = "WIDTHxHEIGHTxDEPTH",
            .gpu_sizes = {{256, 256, 256}},
            .host_sizes = {{64, 64, 48}},
            .types = {Type::f64},
            .parameters = {{"fields", "how many fields are exchanged", {5}},
                           {"layers", "the ghost cells beyond each face", {2}}},
            .rules = {{"Copy a thin subview with your own kernel", "deep-copy", "team",
                       "face-kernel", "a deep_copy of a thin subview"}}};
  }

  int fields;
  int layers;
  int interior[3]{};
  Index extents[3]{};   // with the ghost cells
  T* values = nullptr;  // (x, y, z, field)
  T* messages = nullptr;

  explicit Halo(Setup& setup)
      : fields(static_cast<int>(setup.param_within("fields", 1, 1000))),
        layers(checked_int(setup.param_within("layers", 1, std::ranges::min(setup.size)))) {
    double cells_in_faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
      extents[axis] = checked_int(setup.size[axis] + Index{2} * layers);
      interior[axis] = static_cast<int>(setup.size[axis]);
      cells_in_faces += 2.0 * layers * setup.size[(axis + 1) % 3] * setup.size[(axis + 2) % 3];
    }
    const Index sent = Index{checked_int(static_cast<Index>(cells_in_faces))} * fields;
    values =
        setup.input<T>("fields", field_size() * fields, setup.uniform(1, 2), Access::read_write);
    messages = setup.output<T>("messages", sent);
    setup.expect("fields", {});
    setup.expect("messages", {});
    setup.cost = {.bytes = 4.0 * sizeof(T) * sent};
  }

  STUDY_HOST_DEVICE Index field_size() const { return extents[0] * extents[1] * extents[2]; }

  STUDY_HOST_DEVICE Index index(int x, int y, int z, int field) const {
    return ((field * extents[2] + z) * extents[1] + y) * extents[0] + x;
  }

  // The low and the high face along x, then along y, then along z.
  std::array<Face, halo_faces> faces() const {
    std::array<Face, halo_faces> all{};
    Index message = 0;
    for (int i = 0; i < halo_faces; ++i) {
      Face& face = all[i] = {{interior[0], interior[1], interior[2]},
                             {layers, layers, layers},
                             {layers, layers, layers},
                             message};
      const int axis = i / 2;
      face.size[axis] = layers;
      face.from[axis] = i % 2 == 0 ? layers : interior[axis];
      face.to[axis] = i % 2 == 0 ? layers + interior[axis] : 0;
      message += face.cells() * fields;
    }
    return all;
  }

  template <class Real>
  void solve() const {
    for (const Face& face : faces()) {
      for_each_index(face.cells() * fields, [&](Index i) {
        const auto x = static_cast<int>(i % face.size[0]);
        const auto y = static_cast<int>(i / face.size[0] % face.size[1]);
        const auto z = static_cast<int>(i / face.size[0] / face.size[1] % face.size[2]);
        const auto at = [&](const int* corner) {
          return index(corner[0] + x, corner[1] + y, corner[2] + z, i / face.cells());
        };
        values[at(face.to)] = messages[face.message + i] = values[at(face.from)];
      });
    }
  }
};

}  // namespace study
