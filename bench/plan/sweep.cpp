#include "bench/plan/sweep.hpp"

#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

int block_rank(const Variant& variant) {
  int rank = 1;
  for (const Block block : variant.blocks) rank = std::max(rank, block.rank());
  return rank;
}

using Controls = std::vector<Control>;

Controls explained_among(const Controls& rows, const RegisteredWorkload& workload) {
  const auto textbook = std::ranges::find_if(workload.variants, [](const auto& variant) {
    return variant.impl == Impl::native && variant.as_written;
  });
  if (textbook == workload.variants.end()) return {};
  const Controls twins =
      all_where(rows, [&](const Control& row) { return row.of->twin == textbook->name; });
  const auto at_its_block = std::ranges::find(twins, usual_block(*textbook), &Control::block);
  return all_where(twins, [&](const Control& row) {
    if (row.of->as_written && row.block == usual_block(*row.of)) return true;
    // A twin that builds its own policy may turn out to launch the textbook kernel's block.
    if (at_its_block == twins.end()) return row.block.automatic() && row.of->based_on.empty();
    return row.of == at_its_block->of && row.block == at_its_block->block;
  });
}

}  // namespace

Block usual_block(const Variant& variant) {
  for (const Block block : variant.blocks) {
    if (block.threads() == 256) return block;
  }
  return variant.blocks.empty() ? Block{} : variant.blocks.front();
}

std::string policy_of(const Variant& variant) {
  if (!variant.policy.empty() || !variant.teams) return variant.policy;
  return fmt::format("Kokkos::TeamPolicy<>(space, league, {}",
                     block_rank(variant) > 1 ? "{y}, {x})" : "{threads})");
}

std::vector<Block> sweep(const RegisteredVariant& variant, const Selection& selection,
                         Backend backend) {
  if (variant.blocks.empty()) return {Block{}};
  if (selection.blocks.empty()) {
    if (!variant.teams || backend == Backend::cuda) return variant.blocks;
    // In a 2-D team shape, x is the vector length and y the team size.
    return {Block{1}, block_rank(variant) == 1 ? Block{2} : Block{1, 2}};
  }
  std::vector<Block> blocks = selection.blocks;
  // The as-written ratio needs this row whatever is swept.
  const bool compared = backend == Backend::cuda && contains(selection.impls, Impl::kokkos);
  if (variant.as_written && compared && selection.variants.empty())
    add_once(blocks, usual_block(variant));
  return blocks;
}

Block block_to_launch(const RegisteredVariant& variant, Block requested) {
  return requested.automatic() && variant.impl != Impl::kokkos ? usual_block(variant) : requested;
}

std::string why_block_cannot_run(const Variant& variant, Block block, const DeviceInfo& device) {
  if (block.rank() > block_rank(variant))
    return fmt::format("it takes {}-D blocks", block_rank(variant));
  if (device.max_block_threads == 0) return "";
  if (block.threads() > device.max_block_threads) {
    return fmt::format("a block on this GPU has at most {} threads", device.max_block_threads);
  }
  constexpr int deepest_block = 64;
  return block.z > deepest_block ? fmt::format("a block is at most {} deep", deepest_block) : "";
}

Controls controls_for(const RegisteredWorkload& workload, const Selection& selection,
                      const Names& variants) {
  Controls rows;
  for (const RegisteredVariant& variant : workload.variants) {
    const bool is_selected =
        variants.empty() ? !variant.on_request : contains(variants, variant.name);
    if (variant.impl != Impl::kokkos || !variant.control || !is_selected) continue;
    for (const Block block : sweep(variant, selection, Backend::cuda))
      rows.push_back({&variant, block});
  }
  return variants.empty() ? explained_among(rows, workload) : rows;
}

}  // namespace study
