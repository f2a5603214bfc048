#include "common/workloads/halo.hpp"

#include "common/algorithms/fused_halo.hpp"
#include "kokkos/support/teams.hpp"

namespace study {
namespace {

// move(cells of a field, their message, packing) gives the work for one face of one field.
template <class T, class Move>
Work for_each_face(const Halo<T>& p, const Move& move) {
  const View<T****> values(p.values, p.extents[0], p.extents[1], p.extents[2], p.fields);
  std::vector<Work> steps;
  for (const bool packing : {true, false}) {
    for (const Face& face : p.faces()) {
      const int* corner = packing ? face.from : face.to;
      const auto along = [&](int axis) {
        return std::pair<Index, Index>(corner[axis], corner[axis] + face.size[axis]);
      };
      for (int field = 0; field < p.fields; ++field) {
        const View<T***> message(p.messages + face.message + field * face.cells(), face.size[0],
                                 face.size[1], face.size[2]);
        steps.push_back(move(Kokkos::subview(values, along(0), along(1), along(2), Index{field}),
                             message, packing));
      }
    }
  }
  return in_order(steps);
}

template <class T>
Work deep_copy(const Halo<T>& p, const Launch& /*launch*/) {
  return for_each_face(p, [](const auto& cells, const auto& message, bool packing) -> Work {
    if (packing) return [=] { Kokkos::deep_copy(space(), message, cells); };
    return [=] { Kokkos::deep_copy(space(), cells, message); };
  });
}
STUDY_KOKKOS_VARIANT(Halo, deep_copy, .summary = "a deep_copy for each face of each field",
                     .policy = "Kokkos::deep_copy(space, message, Kokkos::subview(field, x, y, z))",
                     .as_written = true, .control = false, .partner = "textbook");

template <class Cells, class Message>
struct MoveFace {
  Cells cells;
  Message message;
  bool packing;

  KOKKOS_FUNCTION void operator()(unsigned i) const {
    const unsigned width = message.extent(0);
    const unsigned height = message.extent(1);
    const Index x = i % width;
    const Index y = i / width % height;
    const Index z = i / width / height;
    if (packing) {
      message(x, y, z) = cells(x, y, z);
    } else {
      cells(x, y, z) = message(x, y, z);
    }
  }
};

template <class T>
Work team(const Halo<T>& p, const Launch& launch) {
  return for_each_face(
      p, [&]<class Cells>(const Cells& cells, const View<T***>& message, bool packing) {
        return team_for_each("halo.team", static_cast<Index>(message.size()), launch.block,
                             MoveFace<Cells, View<T***>>{cells, message, packing});
      });
}
STUDY_KOKKOS_VARIANT(Halo, team, .summary = "a TeamPolicy for each face of each field",
                     .blocks = {{256}}, .twin = "textbook", .teams = true, .based_on = "deep-copy");

template <class T>
Work tuned(const Halo<T>& p, const Launch& launch) {
  const MoveHaloCell<Views, T, true> pack(p);
  const MoveHaloCell<Views, T, false> unpack(p);
  return in_order({team_for_each("halo.pack", pack.items(), launch.block, pack),
                   team_for_each("halo.unpack", unpack.items(), launch.block, unpack)});
}
STUDY_KOKKOS_VARIANT(Halo, tuned, .summary = "one kernel packs everything, and one unpacks it",
                     .blocks = halo_blocks(), .twin = "tuned", .teams = true);

}  // namespace
}  // namespace study
