#include "bench/plan/controls.hpp"

#include "bench/base/lists.hpp"
#include "bench/plan/sweep.hpp"

namespace study {
namespace {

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
