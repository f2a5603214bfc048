#include "bench/trace/code/array_use.hpp"

#include <set>
#include <tuple>

#include "bench/base/lists.hpp"

namespace study {
namespace {

constexpr Index sector_bytes = 32;
constexpr Index warp_lanes = 32;

using Accesses = std::vector<GlobalAccess>;

// What Kokkos hands its kernel: the functor, the policy, and what the launch needs beside them.
std::vector<std::uint64_t> closure_of(const LaunchArguments& arguments) {
  return words_in(arguments.functor.empty() ? arguments.parameters : arguments.functor);
}

// A team's launch ends with a pointer to the locks of its scratch, which have no label, and their
// number.
bool is_kokkos_own(const GpuAllocation& allocation, const LaunchArguments& arguments) {
  const std::string& label = allocation.label;
  if (label.starts_with("Kokkos::")) return label.find("Scratch") != std::string::npos;
  if (!label.empty()) return false;
  // A reduction's first buffers are made before Kokkos loads any tool.
  constexpr std::uint64_t largest_first_buffer = 256 << 10;
  const Policy policy = policy_in_symbol(arguments.symbol);
  if (policy.pattern > Pattern::parallel_for && allocation.bytes <= largest_first_buffer)
    return true;
  if (policy.kind != PolicyKind::team) return false;
  const auto closure = closure_of(arguments);
  const std::array<std::uint64_t, 2> locks{allocation.address,
                                           allocation.bytes / sizeof(std::int32_t)};
  return !std::ranges::search(closure, locks).empty();
}

bool has_a_stride(const GlobalAccess& access) {
  return access.address.spread == Spread::linear && !access.address.is_uniform();
}

// Where a thread of a block's first warp goes, from the first of them.
Index offset_of_lane(Index lane, const GlobalAccess& access, Block block) {
  const auto step = [&](int side) -> Index {
    return static_cast<std::int32_t>(access.address.steps.at(side));
  };
  return lane % block.x * step(0) + lane / block.x % block.y * step(1) +
         lane / block.x / block.y * step(2);
}

std::set<Index> offsets_in_a_warp(const GlobalAccess& access, Block block) {
  std::set<Index> offsets;
  for (Index lane = 0; lane < std::min(warp_lanes, block.threads()); ++lane)
    offsets.insert(offset_of_lane(lane, access, block));
  return offsets;
}

struct Fetches {
  double use = 1;
  // In the access that wastes the most: the least distance between two of a warp's addresses, and
  // that between a thread's and the next one's. They differ where a warp spans rows of its block.
  Index stride = 0;
  Index neighbours_apart = 0;
};

Fetches fetches_of(const Accesses& accesses, Block block) {
  Index used = 0;
  Index fetched = 0;
  std::tuple<Index, Index, Index> worst{};
  for (const GlobalAccess& access : all_where(accesses, has_a_stride)) {
    const std::set<Index> offsets = offsets_in_a_warp(access, block);
    if (offsets.size() < 2) continue;
    std::set<Index> sectors;
    for (const Index offset : offsets) sectors.insert((offset - *offsets.begin()) / sector_bytes);
    const Index own_fetched = std::ssize(sectors) * sector_bytes;
    const Index own_used = std::min(own_fetched, std::ssize(offsets) * access.bytes);
    used += own_used;
    fetched += own_fetched;
    worst = std::max(worst, {own_fetched - own_used, *std::next(offsets.begin()) - *offsets.begin(),
                             std::abs(offset_of_lane(1, access, block))});
  }
  if (fetched == 0) return {};
  const auto [waste, stride, neighbours_apart] = worst;
  return {static_cast<double>(used) / static_cast<double>(fetched), stride,
          std::max(stride, neighbours_apart)};
}

// Of an array of structs, the share of each that the accesses touch. Of any other, all of it.
double touched_share(const Accesses& accesses, Block block) {
  constexpr Index largest_struct = 4096;
  if (accesses.empty()) return 0;
  const Index stride = fetches_of(accesses, block).stride;
  if (stride <= 0 || stride > largest_struct) return 1;
  std::set<Index> touched;
  for (const GlobalAccess& access : accesses) {
    if (!has_a_stride(access) || access.address.crosses_rows) return 1;
    for (Index byte = 0; byte < access.bytes; ++byte)
      touched.insert(((access.offset + byte) % stride + stride) % stride);
  }
  return static_cast<double>(touched.size()) / static_cast<double>(stride);
}

// Where threads are at most a sector apart, the cache serves one access from what another has just
// fetched, so a warp's accesses count together.
Fetches fetches_of_array(const Accesses& accesses, Block block) {
  Fetches fetches = fetches_of(accesses, block);
  if (fetches.stride <= 0 || fetches.stride > sector_bytes) return fetches;
  std::set<Index> bytes;
  for (const GlobalAccess& access : all_where(accesses, has_a_stride)) {
    for (const Index offset : offsets_in_a_warp(access, block)) {
      for (Index byte = 0; byte < access.bytes; ++byte) bytes.insert(access.offset + offset + byte);
    }
  }
  std::set<Index> sectors;
  for (const Index byte : bytes) sectors.insert((byte - *bytes.begin()) / sector_bytes);
  fetches.use = std::max(fetches.use, static_cast<double>(bytes.size()) /
                                          static_cast<double>(sectors.size() * sector_bytes));
  return fetches;
}

// A pool holds many arrays, so each ends where the next one that the kernel uses begins.
double extent_of(std::uint64_t pointer, const GpuAllocation& allocation, const Accesses& all) {
  std::uint64_t end = allocation.address + allocation.bytes;
  for (const GlobalAccess& other : all) {
    if (other.address.pointer > pointer) end = std::min(end, other.address.pointer);
  }
  return static_cast<double>(end - pointer);
}

}  // namespace

double reached_bytes(const LaunchArguments& arguments) {
  double bytes = 0;
  for (const GpuAllocation& each : arguments.reached)
    bytes += is_kokkos_own(each, arguments) ? 0 : static_cast<double>(each.bytes);
  return bytes;
}

// From 4.7 to 5.2, a team's launch holds its two pointers to scratch and then their two sizes.
Index scratch_bytes(const LaunchArguments& arguments) {
  const auto words = closure_of(arguments);
  for (const GpuAllocation& pool : arguments.reached) {
    if (!pool.label.ends_with("::TeamScratchMemory")) continue;
    const auto pointer = std::ranges::find_if(words, [&](auto word) { return pool.holds(word); });
    if (words.end() - pointer > 2 && pointer[2] <= pool.bytes)
      return static_cast<Index>(pointer[2]);
  }
  return 0;
}

std::optional<ArrayUse> array_use(const Accesses& accesses, const LaunchArguments& arguments,
                                  Block block) {
  ArrayUse use;
  double fetched_bytes = 0;
  double largest_waste = 0;
  double largest_array = 0;
  // Kokkos's reductions reach their own buffers through pointers that are not followed.
  const bool has_strays = std::ranges::any_of(accesses, [](const GlobalAccess& each) {
    return each.address.pointer == 0 && !each.address.is_uniform();
  });
  for (const GpuAllocation& allocation : arguments.reached) {
    if (is_kokkos_own(allocation, arguments)) continue;
    const auto own = all_where(
        accesses, [&](const GlobalAccess& each) { return allocation.holds(each.address.pointer); });
    if (own.empty() && has_strays) {
      use.moved_bytes += static_cast<double>(allocation.bytes);
      fetched_bytes += static_cast<double>(allocation.bytes);
    }
    for (const Accesses& of_array :
         grouped(own, [](const GlobalAccess& each) { return each.address.pointer; })) {
      const auto other_than = [&](GlobalAccess::Kind kind) {
        return all_where(of_array, [&](const GlobalAccess& each) { return each.kind != kind; });
      };
      const double extent = extent_of(of_array.front().address.pointer, allocation, own);
      const double moved = extent * (touched_share(other_than(GlobalAccess::Kind::store), block) +
                                     touched_share(other_than(GlobalAccess::Kind::load), block));
      const Fetches fetches = fetches_of_array(of_array, block);
      use.moved_bytes += moved;
      fetched_bytes += moved / fetches.use;
      if (const double waste = moved / fetches.use - moved; waste > largest_waste) {
        largest_waste = waste;
        use.strided = allocation.label;
        use.stride_bytes = fetches.neighbours_apart;
        use.is_of_structs = touched_share(of_array, block) < 1;
      }
      if (moved > largest_array) {
        largest_array = moved;
        use.element_bytes = std::ranges::min(mapped(of_array, &GlobalAccess::bytes));
      }
      if (contains(mapped(of_array, &GlobalAccess::kind), GlobalAccess::Kind::atomic) &&
          (use.atomic_bytes == 0 || extent < use.atomic_bytes)) {
        use.atomic = allocation.label;
        use.atomic_bytes = extent;
      }
    }
  }
  if (largest_array == 0) return std::nullopt;
  use.sector_use = use.moved_bytes / fetched_bytes;
  return use;
}

Accesses without_kokkos_own(Accesses accesses, const LaunchArguments& arguments) {
  for (const GpuAllocation& allocation : arguments.reached) {
    if (is_kokkos_own(allocation, arguments))
      std::erase_if(accesses, [&](const GlobalAccess& each) {
        return allocation.holds(each.address.pointer);
      });
  }
  return accesses;
}

Instructions count_instructions(const Listing& listing, const Accesses& accesses) {
  // A coefficient that only the inlined powf has, in CUDA 12 and 13.
  constexpr auto mark_of_powf = "0.0032181653659790754318";
  Instructions counts{.accesses = std::ssize(accesses),
                      .gathers = std::ranges::count_if(accesses, [](const GlobalAccess& each) {
                        return each.address.spread == Spread::gathered && each.address.pointer != 0;
                      })};
  for (const Instruction& each : listing.instructions) {
    const std::string last = each.operands.empty() ? "" : each.operands.back();
    if (each.is_one_of({"FADD", "FMUL", "FFMA"})) ++counts.f32;
    if (each.is_one_of({"DADD", "DMUL", "DFMA"})) ++counts.f64;
    if (each.name == "F2F" && each.has("F32") && each.has("F64")) ++counts.conversions;
    if (last == mark_of_powf || last.ends_with("accurate_pow)")) ++counts.powers;
    if (each.name == "LDL") ++counts.local_loads;
    if (each.is_one_of({"SHFL", "REDUX", "STS", "ATOMS"})) ++counts.exchanges;
  }
  for (const auto loop : loops_in(listing)) {
    const auto has = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::any_of(loop,
                                 [&](const Instruction& each) { return each.is_one_of(names); });
    };
    if (has({"FMUL", "FFMA", "DMUL", "DFMA"}) && !has({"LDG", "STG", "LD", "ST"}))
      ++counts.computing_loops;
  }
  return counts;
}

}  // namespace study
