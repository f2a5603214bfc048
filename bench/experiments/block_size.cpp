#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr double near_best = 1.05;
constexpr int flat_from = 64;

Document tables(const Rows& rows, const Notes& notes) {
  const auto block = [](const Row& row) { return block_text(row.block); };
  return {pivot(rows, notes, "block", block, model_name)};
}

std::string describe_curve(const Findings& findings, Impl impl) {
  const Rows rows = findings.timed({impl});
  const Row& best = *fastest(rows, impl);
  const Row* smallest = &best;
  const Row* worst_large = &best;
  for (const Row* row : rows) {
    if (time_ratio(*row, best) <= near_best && row->block < smallest->block) smallest = row;
    if (row->block.x >= flat_from && time_ratio(*row, *worst_large) > 1) worst_large = row;
  }
  const double worst = time_ratio(*worst_large, best);
  return fmt::format(
      "the smallest block within 1.05x of the best is {} (the best is {}, at {} GB/s). {}",
      block_text(smallest->block), block_text(best.block), rounded(gbps(best)),
      worst <= near_best ? "The curve is flat from 64 on, as folklore says."
                         : fmt::format("The curve is not flat from 64 on, against folklore: block "
                                       "{} takes {} as long as the best.",
                                       block_text(worst_large->block), ratio_text(worst)));
}

}  // namespace

Experiment block_size_experiment() {
  return {.name = "block-size",
          .question = "How small can a block be before vecadd slows down?",
          .gpu_parts = {"--kernel vecadd --size 2^28 --variant textbook,team --block 1..1024"},
          .needs_gpu_for = "how a GPU schedules blocks",
          .tables = tables,
          .conclusion = {describe_curve}};
}

}  // namespace study
