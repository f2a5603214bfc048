#include <algorithm>

#include "bench/base/text.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

const Twins per_element{"textbook", "team"};

Document tables(const Rows& rows, const Notes& notes) {
  const auto condition = [](const Row& row) {
    const char* build = row.variant.ends_with("-debug") ? "-G" : "optimised";
    return fmt::format("{}, {} memory", build, name_of(row.of.memory));
  };
  return {pivot(rows, notes, "7579x128 elements", condition, model_name)};
}

std::string compare_causes(const Findings& findings, Impl impl) {
  const auto on = [&](Memory memory, const std::string& suffix = "") -> const Row& {
    return findings.row({.impl = impl, .variant = per_element[impl] + suffix, .memory = memory});
  };
  const Row& plain = on(Memory::device);
  const double debug = time_ratio(on(Memory::device, "-debug"), plain);
  const double pinned = time_ratio(on(Memory::pinned), plain);
  const double managed = time_ratio(on(Memory::managed_host), plain);
  return fmt::format(
      "the optimised kernel takes {} on device memory. With -G it takes {} as long; optimised, it "
      "takes {} on pinned and {} on host-touched managed memory. {}",
      time_text(median_us(plain)), ratio_text(debug), ratio_text(pinned), ratio_text(managed),
      std::max(pinned, managed) > debug ? "Where the buffer lives can cost more than a debug build."
                                        : "The debug build costs more than either kind of memory.");
}

}  // namespace

Experiment debug_build_experiment() {
  const std::string clear = "--kernel clear --size 970112 --block 128 --variant textbook,team";
  return {
      .name = "debug-build",
      .question = "Why is the same clear far slower inside a larger program?",
      .gpu_parts = {clear + ",textbook-debug,team-debug", clear + " --memory pinned,managed-host"},
      .needs_gpu_for = "nvcc's -G and a GPU's kinds of memory",
      .tables = tables,
      .conclusion = {compare_causes}};
}

}  // namespace study
