// One thread's part in packing or unpacking every face and field in one launch. It takes one cell
// of a face in each field.
//
// The two faces of an axis are walked as one box of twice the layers. The end of one row and the
// start of the next share their lines of memory, and so are moved by adjacent threads.
#pragma once

#include "common/arrays.hpp"
#include "common/workloads/halo.hpp"

namespace study {

template <class Model, class T, bool packing>
struct MoveHaloCell {
  ArrayOf<Model, T**> values;  // (cell, field)
  ArrayOf<Model, T*> messages;
  Index row, plane;
  unsigned width, height, depth;
  unsigned layers;
  int fields;

  explicit MoveHaloCell(const Halo<T>& p)
      : values(p.values, p.field_size(), p.fields),
        messages(p.messages, p.faces().back().message + p.faces().back().cells() * p.fields),
        row(p.extents[0]),
        plane(row * p.extents[1]),
        width(p.interior[0]),
        height(p.interior[1]),
        depth(p.interior[2]),
        layers(p.layers),
        fields(p.fields) {}

  Index items() const {
    return Index{2} * layers * (height * depth + width * depth + width * height);
  }

  STUDY_HOST_DEVICE void operator()(unsigned item) const {
    const unsigned along_x = 2 * layers * height * depth;
    const unsigned along_y = 2 * layers * width * depth;
    if (item < along_x) return move<0>(item, 0);
    if (item < along_x + along_y) return move<1>(item - along_x, along_x);
    move<2>(item - along_x - along_y, along_x + along_y);
  }

 private:
  template <int axis>
  STUDY_HOST_DEVICE void move(unsigned item, unsigned earlier_items) const {
    unsigned size[]{width, height, depth};
    const unsigned extent = size[axis];
    size[axis] = 2 * layers;
    unsigned at[]{item % size[0], item / size[0] % size[1], item / size[0] / size[1]};
    const bool is_high = at[axis] >= layers;
    if (is_high) at[axis] -= layers;
    size[axis] = layers;
    const Index face_cells = size[0] * size[1] * size[2];
    const Index message = (earlier_items + (is_high ? face_cells : 0)) * fields +
                          (at[2] * size[1] + at[1]) * size[0] + at[0];
    unsigned corner[]{layers, layers, layers};
    corner[axis] = packing ? (is_high ? extent : layers) : (is_high ? 0 : layers + extent);
    const Index cell = (corner[2] + at[2]) * plane + (corner[1] + at[1]) * row + corner[0] + at[0];
    copy_fields(cell, message, face_cells);
  }

  // All loads of a batch come before its stores, which the compiler could not arrange by itself.
  STUDY_HOST_DEVICE void copy_fields(Index cell, Index message, Index face_cells) const {
    constexpr int batch = 6;
    STUDY_NO_UNROLL
    for (int first = 0; first < fields; first += batch) {
      const auto place = [&](bool in_field, int i) -> T& {
        return in_field ? values(cell, first + i) : messages(message + (first + i) * face_cells);
      };
      T moved[batch]{};
      STUDY_UNROLL
      for (int i = 0; i < batch; ++i) {
        if (first + i < fields) moved[i] = place(packing, i);
      }
      STUDY_UNROLL
      for (int i = 0; i < batch; ++i) {
        if (first + i < fields) place(!packing, i) = moved[i];
      }
    }
  }
};

}  // namespace study
