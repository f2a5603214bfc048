// A policy line must be code that compiles, and that builds the policy which it describes.
#include "tests/launch_check/check_headers.hpp"

#include <Kokkos_Sort.hpp>
#include <set>

#include "common/registry.hpp"
#include "kokkos/support/graph.hpp"
#include "kokkos/support/policy_text.hpp"

// The compiler checks the line, which does not run.
#define COMPILED(...) add(#__VA_ARGS__, [&] { __VA_ARGS__; })
#define DERIVES_ITSELF(...) expect(policy_text(__VA_ARGS__), #__VA_ARGS__)

namespace study {
namespace {

// The text of each line is what is compared, so it is not broken.
// clang-format off
std::vector<std::string> derived_line_faults(const Space& space) {
  std::vector<std::string> faults;
  const auto expect = [&](const std::string& got, const std::string& wanted) {
    if (got != wanted) faults.push_back("expected '" + wanted + "', but got '" + got + "'");
  };
  const int n = 100;
  const int league = 10;
  const Kokkos::Array<int, 2> begin{0, 0};
  const Kokkos::Array<int, 2> end{70, 9};
  struct Tag {};
  DERIVES_ITSELF(Kokkos::RangePolicy<>(space, 0, n));
  DERIVES_ITSELF(Kokkos::RangePolicy<Kokkos::IndexType<int64_t>, Tag>(space, 0, n));
  DERIVES_ITSELF(Kokkos::RangePolicy<Kokkos::LaunchBounds<256, 4>, Kokkos::Schedule<Kokkos::Dynamic>>(space, 0, n));
  DERIVES_ITSELF(Kokkos::RangePolicy<Kokkos::Experimental::StaticBatchSize<4>>(space, 0, n));
  DERIVES_ITSELF(Kokkos::Experimental::require(Kokkos::RangePolicy<>(space, 0, n), Kokkos::Experimental::WorkItemProperty::HintLightWeight));
  DERIVES_ITSELF(Kokkos::Experimental::prefer(Kokkos::RangePolicy<>(space, 0, n), Kokkos::Experimental::DesiredOccupancy(50)));
  DERIVES_ITSELF(Kokkos::MDRangePolicy<Kokkos::Rank<2>>(space, begin, end));
  DERIVES_ITSELF(Kokkos::MDRangePolicy<Kokkos::Rank<2>, Kokkos::LaunchBounds<512>>(space, begin, end, {32, 8}));
  DERIVES_ITSELF(Kokkos::MDRangePolicy<Kokkos::Rank<2, Kokkos::Iterate::Right, Kokkos::Iterate::Right>>(space, begin, end, {2, 64}));
  DERIVES_ITSELF(Kokkos::TeamPolicy<>(space, league, Kokkos::AUTO));
  DERIVES_ITSELF(Kokkos::TeamPolicy<>(space, league, 32, 8));
  DERIVES_ITSELF(Kokkos::TeamPolicy<Kokkos::LaunchBounds<128>>(space, league, 128).set_scratch_size(0, Kokkos::PerTeam(4096), Kokkos::PerThread(8)));
  return faults;
}

std::set<std::string> compiled_lines(const Space& space) {
  const View<float*> view;
  const View<float*> to;
  const View<const float*> from;
  const auto add_nodes = [](const auto& /*root*/) {};
  using T = float;
  const View<T***> field;
  const View<T***> message;
  const std::pair x{0, 1}, y{0, 1}, z{0, 1};
  using Keys = Kokkos::View<int*, Space>;
  const Keys keys;
  const View<int*> order;
  const int cells = 10;
  const int n = 100;
  const std::string label;
  std::set<std::string> lines;
  const auto add = [&](const char* line, const auto& /*code*/) { lines.insert(line); };
  COMPILED(Kokkos::deep_copy(space, to, from));
  COMPILED(Kokkos::deep_copy(space, view, 0));
  COMPILED(Kokkos::deep_copy(space, message, Kokkos::subview(field, x, y, z)));
  COMPILED(Kokkos::Experimental::sort_by_key(space, keys, order));
  COMPILED(Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>>(space, keys, {cells, 0, cells}).create_permute_vector(space));
  COMPILED(Kokkos::View<T*>(label, n));
  COMPILED(Kokkos::View<T*>(Kokkos::view_alloc(space, Kokkos::WithoutInitializing, label), n));
  COMPILED(Kokkos::Experimental::create_graph(Kokkos::Experimental::get_device_handle(space), add_nodes).submit(space));
  return lines;
}
// clang-format on

}  // namespace

std::vector<std::string> policy_line_faults() {
  std::vector<std::string> faults = derived_line_faults(space());
  const std::set<std::string> compiled = compiled_lines(space());
  for (const RegisteredWorkload& workload : workloads()) {
    for (const RegisteredVariant& variant : workload.variants) {
      if (!variant.policy.empty() && !compiled.contains(variant.policy))
        faults.push_back(workload.name + " declares '" + variant.policy +
                         "', which no test compiles");
    }
  }
  return faults;
}

}  // namespace study
