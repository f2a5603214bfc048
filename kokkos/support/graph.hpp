#pragma once

#include <Kokkos_Graph.hpp>

#include "kokkos/support/space.hpp"

namespace study {

using GraphNode = Kokkos::Experimental::GraphNodeRef<Space>;

#if __has_include(<impl/Kokkos_DeviceHandle.hpp>)  // which came, with this form, during 5.x
constexpr auto graph_line =
    "Kokkos::Experimental::create_graph(Kokkos::Experimental::get_device_handle(space), "
    "add_nodes).submit(space)";
inline auto place_of_graph() { return Kokkos::Experimental::get_device_handle(space()); }
#else
constexpr auto graph_line = "Kokkos::Experimental::create_graph(space, add_nodes).submit(space)";
inline Space place_of_graph() { return space(); }
#endif

// add_nodes(root) builds a graph. Returns the work of submitting it.
template <class AddNodes>
Work as_graph(const AddNodes& add_nodes) {
  const auto build = [&](const auto& root) { add_nodes(GraphNode(root)); };
  auto graph = Kokkos::Experimental::create_graph(place_of_graph(), build);
  graph.instantiate();
  return [graph] { graph.submit(space()); };
}

}  // namespace study
