#include "bench/analysis/suite/measured_case.hpp"

#include <algorithm>

#include "bench/analysis/suite/caveats.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

constexpr double most_over_vendor = 1.1;
constexpr double least_ceiling_share = 0.85;

// Only a kernel that streams from device memory, for long enough to hide its start, can reach it.
bool can_reach_ceiling(const Row& row, double share, const Context& context) {
  const double step_bytes = row.cost.bytes / row.of.steps;
  const double step_us_at_ceiling = median_us(row) * share / row.of.steps;
  const double launch_us = std::max(context.part_of(row).empty_launch_us, 1.0);
  // Short rows are mostly padding, which memory moves and the byte count leaves out.
  const bool is_mostly_data = row.footprint_bytes <= 1.1 * step_bytes;
  // The host's clock also counts its wait for the GPU.
  const double fewest_launches_long = row.of.timer == Timer::wall ? 60 : 20;
  return row.should_reach_ceiling && row.of.memory == Memory::device && is_mostly_data &&
         !fits_in_cache(row, context) && step_us_at_ceiling >= fewest_launches_long * launch_us;
}

// cuBLAS names such a kernel after its instruction, as in ..._tensor16x8x8_...
bool uses_tensor_cores(const Row& vendor) {
  return std::ranges::any_of(vendor.launched, [](const KernelLaunch& kernel) {
    return kernel.name.find("gemm") != std::string::npos &&
           kernel.name.find("_tensor") != std::string::npos;
  });
}

Caveats weak_baseline_caveat(const Row& native, const MeasuredCase& measured) {
  Names signs;
  if (const auto& vendor = measured.against_vendor;
      vendor && vendor->ratio.value > most_over_vendor)
    signs.push_back(fmt::format(
        "takes {} the time of {}{}", ratio_text(vendor->ratio.value), row_text(*vendor->baseline),
        uses_tensor_cores(*vendor->baseline) ? " (which uses tensor cores)" : ""));
  const double share = ceiling_share(native, measured.context()).value_or(1);
  if (share < least_ceiling_share && can_reach_ceiling(native, share, measured.context()))
    signs.push_back(fmt::format("reaches {}% of the {} ceiling", fixed(100 * share, 1),
                                name_of(native.ceiling)));
  if (signs.empty()) return {};
  return {
      {Doubt::weak_baseline, fmt::format("the winner, {}, {}", row_text(native), listed(signs))}};
}

bool are_twins(const Row& kokkos, const Row& native) {
  // Variants of one name, such as `tuned`, answer each other even where their algorithms differ.
  return kokkos.impl == Impl::kokkos && native.impl == Impl::native &&
         (kokkos.twin.empty() ? kokkos.variant : kokkos.twin) == native.variant;
}

// A twin of the winner that failed, or else a skipped one if none of its twins was timed.
const Row* missing_twin_of(const Row& winner, const Rows& rows) {
  const Rows at_any_block = all_where(
      rows, [&](const Row* row) { return are_twins(winner, *row) || are_twins(*row, winner); });
  const Rows at_its_block =
      all_where(at_any_block, [&](const Row* row) { return row->block == winner.block; });
  const Rows& twins = at_its_block.empty() ? at_any_block : at_its_block;
  const auto failed = std::ranges::find(twins, Status::failed, &Row::status);
  if (failed != twins.end()) return *failed;
  return twins.empty() || std::ranges::any_of(twins, &Row::timed) ? nullptr : twins.front();
}

std::string fate_of(const Row& row) {
  const char* fate = row.status == Status::failed ? "failed" : "was skipped";
  return fmt::format("{} {}{}", row_text(row), fate, aside(shortened(row.reason, 120)));
}

// The `best` ratio claims that each side did as well as it can. These are the reasons to doubt
// that.
Caveats caveats_on_best(const Verdict& best, const MeasuredCase& measured) {
  Caveats caveats = weak_baseline_caveat(*best.baseline, measured);
  Rows named;
  for (const Row* winner : {best.baseline, best.subject}) {
    const Row* twin = missing_twin_of(*winner, measured.rows);
    if (twin == nullptr) continue;
    named.push_back(twin);
    caveats.push_back({Doubt::missing_twin,
                       fmt::format("{} won, but its twin {}", row_text(*winner), fate_of(*twin))});
  }
  const Row* failed = first_where(measured.rows, [&](const Row* row) {
    return row->status == Status::failed && row->backend == Backend::cuda &&
           row->impl != Impl::control && !contains(named, row);
  });
  if (failed != nullptr)
    caveats.push_back({Doubt::failed, fate_of(*failed) + ", and might have been the fastest"});
  return caveats;
}

// Such a like-for-like ratio often has the same two rows as `best`, so it shares a weak baseline.
bool sets_own_policy_against_tuned_winner(const Verdict& verdict) {
  return verdict.basis == Basis::like_for_like && verdict.subject->block.automatic() &&
         !verdict.baseline->as_written && !verdict.baseline->final_samples.empty();
}

// Those of its two rows, and then those of their run.
void add_caveats(Verdict& verdict, const Caveats& of_run) {
  constexpr double most_between_clocks = 1.05;
  const double own = median_clock_mhz(*verdict.subject);
  const double other = median_clock_mhz(*verdict.baseline);
  if (std::min(own, other) > 0 &&
      std::max(own, other) > most_between_clocks * std::min(own, other)) {
    verdict.caveats.push_back(
        {Doubt::uneven_clocks,
         fmt::format("{} ran at {:.0f} MHz, and {} at {:.0f}", row_text(*verdict.subject), own,
                     row_text(*verdict.baseline), other)});
  }
  for (const Row* row : {verdict.subject, verdict.baseline}) {
    if (row->debug_build)
      verdict.caveats.push_back(
          {Doubt::debug_build, row_text(*row) + " was compiled without optimisation"});
  }
  append(verdict.caveats, of_run);
}

Caveats run_wide(const Caveats& caveats) {
  return all_where(caveats, [](const Caveat& caveat) { return is_run_wide(caveat.id); });
}

}  // namespace

Caveats MeasuredCase::own_caveats() const {
  return all_where(caveats, [](const Caveat& caveat) { return !is_run_wide(caveat.id); });
}

std::string MeasuredCase::twin_range() const {
  if (twins.size() < 2) return "";
  const auto [low, high] =
      std::ranges::minmax(mapped(twins, [](const Verdict& each) { return each.ratio.value; }));
  return fmt::format("{:.2f} to {:.2f} in {} pairs", low, high, twins.size());
}

const Verdict* MeasuredCase::highest_twins() const {
  if (twins.empty()) return nullptr;
  return &*std::ranges::max_element(twins, {},
                                    [](const Verdict& pair) { return pair.ratio.value; });
}

Caveats MeasuredCase::caveats_on(const Row& row) const {
  Caveats found = run_wide(caveats);
  for (const Verdict& verdict : verdicts) {
    if (verdict.subject != &row && verdict.baseline != &row) continue;
    for (const Caveat& caveat : verdict.caveats) add_once(found, caveat);
  }
  return found;
}

Caveats MeasuredCase::caveats_on(const Row& row, const Row& other) const {
  Caveats found = caveats_on(row);
  for (const Caveat& caveat : caveats_on(other)) add_once(found, caveat);
  return found;
}

std::vector<MeasuredCase> measured_cases(const Results& results) {
  const Caveats of_run = run_wide(run_caveats(results));
  const double margin = results.context.margin_percent;
  std::vector<MeasuredCase> cases;
  for (const Rows& rows : rows_by_case(results)) {
    MeasuredCase& measured = cases.emplace_back(
        MeasuredCase{rows, &results, verdicts(rows, margin), vendor_verdict(rows, margin), of_run});
    for (Verdict& verdict : measured.verdicts) {
      if (verdict.basis == Basis::best) verdict.caveats = caveats_on_best(verdict, measured);
      if (sets_own_policy_against_tuned_winner(verdict))
        verdict.caveats = weak_baseline_caveat(*verdict.baseline, measured);
      add_caveats(verdict, of_run);
      for (const Caveat& caveat : verdict.caveats) add_once(measured.caveats, caveat);
    }
    measured.twins = twin_verdicts(rows, margin);
    for (Verdict& verdict : measured.twins) add_caveats(verdict, of_run);
    // Kokkos has no part in native against vendor, so its checks cost nothing there.
    if (auto& vendor = measured.against_vendor)
      add_caveats(*vendor,
                  all_where(of_run, [](auto& each) { return each.id != Doubt::checked_build; }));
  }
  return cases;
}

Names case_caveat_sentences(const std::map<Case, MeasuredCase>& cases) {
  constexpr std::size_t most = 10;
  Names sentences;
  for (const auto& [of, measured] : cases) {
    for (const Caveat& caveat : measured.own_caveats())
      sentences.push_back(caveat_sentence(caveat, case_text(of)));
  }
  return with_rest_counted(sentences, most,
                           "And {} more caveats, which study report --format csv lists.");
}

}  // namespace study
