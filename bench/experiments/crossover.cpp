#include <algorithm>
#include <cmath>

#include "bench/base/statistics.hpp"
#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

const Twins per_element{"textbook", "team"};

Document tables(const Rows& rows, const Notes& notes) {
  Rows plain = select(rows, {.timer = Timer::wall});
  std::erase_if(plain, [](const Row* row) {
    return row->impl != Impl::host && row->variant != per_element[row->impl];
  });
  Table race = pivot(plain, notes, "host clock", size_name, model_name);
  race.header.insert(race.header.end(), {"copy in", "copy out"});
  race.alignment += "rr";
  for (Names& line : race.rows) {
    for (const Row* row : select(plain, {Impl::native})) {
      if (size_name(*row) != line[0] || row->copy_in_samples.empty()) continue;
      line.resize(race.header.size() - 2);
      line.insert(line.end(), {time_text(median(row->copy_in_samples)),
                               time_text(median(row->copy_out_samples))});
    }
  }
  const auto by_events = [&](Impl impl) {
    return pivot(select(rows, {.impl = impl, .timer = Timer::events}), notes, "events", size_name,
                 variant_name);
  };
  return {race, by_events(Impl::native), by_events(Impl::kokkos)};
}

// The smallest size from which the GPU is faster at every size.
std::string winning_size(const Rows& gpu, const Rows& host, bool with_transfers) {
  std::size_t first = gpu.size();
  for (; first > 0; --first) {
    const Row& row = *gpu[first - 1];
    const double copies =
        with_transfers ? median(row.copy_in_samples) + median(row.copy_out_samples) : 0;
    if (median_us(row) + copies >= median_us(*host.at(first - 1))) break;
  }
  if (first == gpu.size())
    return fmt::format("never takes a lasting lead, up to {} elements", size_name(*gpu.back()));
  return fmt::format("wins from {} elements", size_name(*gpu[first]));
}

std::string describe_race(const Findings& findings, Impl impl) {
  const Rows gpu =
      findings.timed({.impl = impl, .variant = per_element[impl], .timer = Timer::wall});
  const Rows host = findings.timed({.impl = Impl::host, .timer = Timer::wall});
  const auto lacks_copies = [](const Row* row) { return row->copy_in_samples.empty(); };
  const bool copies_timed = std::ranges::none_of(gpu, lacks_copies);
  return fmt::format("against {}, the GPU {} without transfers{}.",
                     counted(findings.context.cpu.multiprocessors, "CPU thread"),
                     winning_size(gpu, host, false),
                     copies_timed ? "; with them it " + winning_size(gpu, host, true) : "");
}

std::string test_folklore(const Findings& findings, Impl impl) {
  const auto largest = [&](const char* variant) -> const Row& {
    return *findings.timed({.impl = impl, .variant = variant, .timer = Timer::events}).back();
  };
  const double gain = time_ratio(largest("idle-blocks"), largest("pairs"));
  const bool agrees = std::abs(gain / 1.6 - 1) <= 0.15;
  return fmt::format(
      "at {} elements, adjacent pairs are {} as fast as idle blocks, {} the 1.6x of folklore.",
      size_name(largest("pairs")), ratio_text(gain), agrees ? "near" : "not");
}

}  // namespace

Experiment crossover_experiment() {
  return {.name = "crossover",
          .question = "From what size does the GPU beat the CPU at vecadd?",
          .gpu_parts = {"--kernel vecadd --impl native,kokkos,host --variant "
                        "textbook,team,idle-blocks,pairs --block 256 "
                        "--size 2^6,2^8,2^10,2^12,2^14,2^16,2^18,2^20,2^22,2^24 --timer "
                        "wall,events --cache warm --transfers"},
          .needs_gpu_for = "a race between the CPU and a GPU",
          .tables = tables,
          .conclusion = {describe_race, test_folklore}};
}

}  // namespace study
