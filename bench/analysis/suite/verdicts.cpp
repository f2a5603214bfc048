#include "bench/analysis/suite/verdicts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Pair = std::pair<const Row*, const Row*>;

// Of the twins to which block_of() gives one block, the pair with the textbook kernel, or else the
// nearest to 256 threads. No time enters the choice.
Pair twins_at_one_block(const Rows& kokkos, const Rows& native, Block (*block_of)(const Row&)) {
  Pair chosen{};
  double least = INFINITY;
  std::map<std::pair<std::string, Block>, const Row*> twins;
  for (const Row* row : kokkos) {
    if (!block_of(*row).automatic()) twins.try_emplace({row->twin, block_of(*row)}, row);
  }
  for (const Row* baseline : native) {
    const auto twin = twins.find({baseline->variant, block_of(*baseline)});
    if (twin == twins.end()) continue;
    const auto threads = static_cast<double>(block_of(*baseline).threads());
    const double distance = baseline->as_written ? -1 : std::abs(std::log2(threads / 256));
    if (distance >= least) continue;
    least = distance;
    chosen = {twin->second, baseline};
  }
  return chosen;
}

Pair like_for_like(const Rows& kokkos, const Rows& native) {
  const Pair swept = twins_at_one_block(kokkos, native, [](const Row& row) { return row.block; });
  if (swept.first != nullptr) return swept;
  const Rows own_policy = all_where(kokkos, [](const Row* row) { return row->block.automatic(); });
  return twins_at_one_block(own_policy, native, launched_block);
}

// Where a side chose its own shape, that counts only if the two really launched alike.
bool have_one_shape(const Row& kokkos, const Row& native) {
  if (!kokkos.block.automatic() && !native.block.automatic()) return kokkos.block == native.block;
  return !kokkos.launched.empty() && !native.launched.empty() &&
         launched_block(kokkos) == launched_block(native) &&
         main_launch(kokkos)->grid.threads() == main_launch(native)->grid.threads();
}

const Row* winner(const Rows& rows) {
  return first_where(rows, [](const Row* row) { return !row->final_samples.empty(); });
}

std::optional<Verdict> compare(Basis basis, Pair pair, double margin_percent) {
  const auto [subject, baseline] = pair;
  if (subject == nullptr || baseline == nullptr) return std::nullopt;
  const auto samples = basis == Basis::best ? &Row::final_samples : &Row::samples;
  const Ratio ratio = paired_ratio(subject->*samples, baseline->*samples);
  return Verdict{basis, subject, baseline, ratio, judge(ratio, margin_percent)};
}

}  // namespace

Rows timed_on_gpu(const Rows& rows, Impl impl) {
  return all_where(rows, [impl](const Row* row) {
    return row->impl == impl && row->timed() && row->backend == Backend::cuda;
  });
}

Rows of_variant(const Rows& rows, const std::string& variant) {
  return all_where(rows, [&](const Row* row) { return row->variant == variant; });
}

const Row* at_block(const Rows& rows, Block block) {
  return first_where(rows, [&](const Row* row) { return row->block == block; });
}

Block launched_block(const Row& row) {
  const KernelLaunch* launch = main_launch(row);
  if (launch == nullptr) return {};
  // A tile of 1 x n has a grid of two dimensions, and is not a block of n.
  const bool is_linear = launch->grid.rank() == 1 && launch->block.x == 1 && launch->block.z == 1;
  return row.impl == Impl::kokkos && is_linear ? Block{launch->block.y} : launch->block;
}

Outcome judge(const Ratio& ratio, double margin_percent) {
  if (!ratio.interval) return Outcome::inconclusive;
  const double margin = margin_percent / 100;
  const auto [low, high] = *ratio.interval;
  if (low >= 1 - margin && high <= 1 + margin) return Outcome::equal;
  if (low > 1 + margin) return Outcome::slower;
  return high < 1 - margin ? Outcome::faster : Outcome::inconclusive;
}

std::vector<Verdict> verdicts(const Rows& rows, double margin_percent) {
  const Rows kokkos = timed_on_gpu(rows, Impl::kokkos);
  const Rows native = timed_on_gpu(rows, Impl::native);
  const auto as_written = std::mem_fn(&Row::as_written);
  std::vector<Verdict> found;
  const auto add = [&](Basis basis, Pair pair) {
    if (const auto verdict = compare(basis, pair, margin_percent)) found.push_back(*verdict);
  };
  add(Basis::as_written, {first_where(kokkos, as_written), first_where(native, as_written)});
  add(Basis::like_for_like, like_for_like(kokkos, native));
  add(Basis::best, {winner(kokkos), winner(native)});
  return found;
}

std::vector<Verdict> twin_verdicts(const Rows& rows, double margin_percent) {
  const Rows kokkos = timed_on_gpu(rows, Impl::kokkos);
  const Rows native = timed_on_gpu(rows, Impl::native);
  const Pair headline = like_for_like(kokkos, native);
  std::map<std::string, Rows> by_variant;
  for (const Row* row : native) by_variant[row->variant].push_back(row);
  std::vector<Verdict> found;
  for (const Row* row : kokkos) {
    const Row* twin = row == headline.first
                          ? headline.second
                          : first_where(by_variant[row->twin], [&](const Row* each) {
                              return have_one_shape(*row, *each);
                            });
    if (const auto verdict = compare(Basis::like_for_like, {row, twin}, margin_percent))
      found.push_back(*verdict);
  }
  return found;
}

std::optional<Verdict> verdict_on(Basis basis, const std::vector<Verdict>& verdicts) {
  const auto found = std::ranges::find(verdicts, basis, &Verdict::basis);
  return found == verdicts.end() ? std::nullopt : std::optional(*found);
}

std::string verdict_text(const Ratio& ratio, double margin_percent) {
  const Outcome outcome = judge(ratio, margin_percent);
  if (outcome == Outcome::equal) return "equal, within " + margin_text(margin_percent);
  return outcome == Outcome::inconclusive ? "inconclusive" : change_text(ratio.value);
}

std::optional<Verdict> vendor_verdict(const Rows& rows, double margin_percent) {
  return compare(
      Basis::best,
      {winner(timed_on_gpu(rows, Impl::native)), winner(timed_on_gpu(rows, Impl::vendor))},
      margin_percent);
}

}  // namespace study
