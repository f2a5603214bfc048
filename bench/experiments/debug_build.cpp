#include <algorithm>

#include "bench/results/rates.hpp"
#include "bench/experiments/experiment.hpp"
#include "bench/experiments/findings.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

const Twins per_element{"textbook", "team"};

std::string condition(const Row& row) {
  return concat(row.variant.ends_with("-debug") ? "-G, " : "optimised, ", name_of(row.of.memory),
                " memory");
}

std::string compare_causes(const Findings& findings, Impl impl) {
  const auto on = [&](Memory memory, const std::string& suffix = "") -> const Row& {
    return findings.row({.impl = impl, .variant = per_element[impl] + suffix, .memory = memory});
  };
  const Row& plain = on(Memory::device);
  const double debug = time_ratio(on(Memory::device, "-debug"), plain);
  const double pinned = time_ratio(on(Memory::pinned), plain);
  const double managed = time_ratio(on(Memory::managed_host), plain);
  return concat("the optimised kernel takes ", time_text(median_us(plain)),
                " on device memory. With -G it takes ", ratio_text(debug),
                " as long; optimised, it takes ", ratio_text(pinned), " on pinned and ",
                ratio_text(managed), " on host-touched managed memory. ",
                std::max(pinned, managed) > debug
                    ? "Where the buffer lives can cost more than a debug build."
                    : "The debug build costs more than either kind of memory.");
}

}  // namespace

Experiment debug_build_experiment() {
  const std::string clear =
      "--kernel clear --size 970112 --block 128 --variant textbook,team";  // 7579 x 128
  return {
      .name = "debug-build",
      .question = "Why is the same clear far slower inside a larger program?",
      .gpu_parts = {clear + ",textbook-debug,team-debug", clear + " --memory pinned,managed-host"},
      .needs_gpu_for = "nvcc's -G and a GPU's kinds of memory",
      .tables =
          [](const Rows& rows, const Notes& notes) {
            return std::vector{pivot(rows, notes, "7579x128 elements", condition, model_name)};
          },
      .conclude =
          [](Findings& findings) {
            findings.add_for_each_model([&](Impl impl) { return compare_causes(findings, impl); });
          }};
}

}  // namespace study
