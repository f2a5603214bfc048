#include "bench/trace/counters/profiler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// Several metrics may add to one member.
struct Metric {
  const char* name;
  double Counters::*member;
  double factor = 1;

  bool is_share() const { return std::string_view(name).find(".pct") != std::string_view::npos; }
};

// What the causes of a gap compare. Every GPU from Volta on that has memory of its own has these.
constexpr std::size_t basic_metrics = 19;

constexpr std::array metrics = std::to_array<Metric>(
    {{"gpu__time_duration.sum", &Counters::time_us, 1e-3},
     {"smsp__inst_executed.sum", &Counters::instructions},
     {"dram__bytes.sum", &Counters::dram_bytes},
     {"lts__t_bytes.sum", &Counters::l2_bytes},
     {"l1tex__data_pipe_lsu_wavefronts.sum", &Counters::l1_passes},
     {"l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum", &Counters::loads},
     {"lts__t_sectors_op_red.sum", &Counters::atomics},
     {"lts__t_sectors_op_atom.sum", &Counters::atomics},
     {"l1tex__t_sector_hit_rate.pct", &Counters::l1_hit_rate},
     {"lts__t_sector_hit_rate.pct", &Counters::l2_hit_rate},
     {"sm__warps_active.avg.pct_of_peak_sustained_active", &Counters::achieved_occupancy},
     {"sm__cycles_active.avg.pct_of_peak_sustained_elapsed", &Counters::multiprocessors_active},
     {"smsp__issue_active.avg.pct_of_peak_sustained_elapsed", &Counters::issue_busy},
     {"dram__throughput.avg.pct_of_peak_sustained_elapsed", &Counters::dram_busy},
     {"lts__throughput.avg.pct_of_peak_sustained_elapsed", &Counters::l2_busy},
     {"l1tex__throughput.avg.pct_of_peak_sustained_elapsed", &Counters::l1_busy},
     {"smsp__warp_issue_stalled_long_scoreboard_per_warp_active.pct",
      &Counters::waiting_for_memory},
     {"smsp__warp_issue_stalled_lg_throttle_per_warp_active.pct", &Counters::waiting_for_memory},
     {"smsp__warp_issue_stalled_barrier_per_warp_active.pct", &Counters::waiting_at_barriers},
     {"smsp__warps_launched.sum", &Counters::warps},
     {"smsp__thread_inst_executed.sum", &Counters::lane_instructions},
     {"smsp__sass_thread_inst_executed_op_fadd_pred_on.sum", &Counters::f32_flops},
     {"smsp__sass_thread_inst_executed_op_fmul_pred_on.sum", &Counters::f32_flops},
     {"smsp__sass_thread_inst_executed_op_ffma_pred_on.sum", &Counters::f32_flops, 2},
     {"smsp__sass_thread_inst_executed_op_dadd_pred_on.sum", &Counters::f64_flops},
     {"smsp__sass_thread_inst_executed_op_dmul_pred_on.sum", &Counters::f64_flops},
     {"smsp__sass_thread_inst_executed_op_dfma_pred_on.sum", &Counters::f64_flops, 2},
     {"l1tex__t_requests_pipe_lsu_mem_global_op_st.sum", &Counters::stores},
     {"l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum", &Counters::fetched_bytes, 32},
     {"l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum", &Counters::fetched_bytes, 32},
     {"smsp__sass_data_bytes_mem_global_op_ld.sum", &Counters::used_bytes},
     {"smsp__sass_data_bytes_mem_global_op_st.sum", &Counters::used_bytes},
     {"l1tex__t_sectors_pipe_lsu_mem_local_op_ld.sum", &Counters::spilled_bytes, 32},
     {"l1tex__t_sectors_pipe_lsu_mem_local_op_st.sum", &Counters::spilled_bytes, 32},
     {"l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom.sum", &Counters::shared_atomics},
     {"sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_elapsed", &Counters::f32_busy},
     {"sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_elapsed", &Counters::f64_busy},
     {"sm__inst_executed_pipe_xu.avg.pct_of_peak_sustained_elapsed", &Counters::special_busy},
     {"sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed", &Counters::tensor_busy},
     {"lts__d_atomic_input_cycles_active.max.pct_of_peak_sustained_elapsed",
      &Counters::atomics_busy}});

// Every cell is in quotes. The metrics are the last, so counting from the end passes over whatever
// a kernel's name holds.
Names cells_from_end(const std::string& line) {
  Names cells = split(trim(line), "\",\"");
  if (cells.back().ends_with('"')) cells.back().pop_back();
  std::ranges::reverse(cells);
  return cells;
}

std::optional<double> number_in(const std::string& cell) {
  const std::string digits = replaced(cell, ",", "");
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  if (digits.empty() || *end != '\0' || !(value >= 0) || value > 1e13 * 1e3) return std::nullopt;
  return value;
}

// "(128, 1, 1)"
Block block_in(const std::string& cell) {
  const Names sides = split(replaced(replaced(cell, "(", ""), ")", ""), ", ");
  const auto side = [&](std::size_t i) {
    return static_cast<int>(std::min(2e9, number_in(sides[i]).value_or(0)));
  };
  return sides.size() == 3 ? Block{side(0), side(1), side(2)} : Block{};
}

CountedLaunch launch_in(const std::string& line, const Names& header) {
  const Names cells = cells_from_end(line);
  const auto cell = [&](const char* name) {
    const auto column = static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
    return column < std::min(header.size(), cells.size()) ? cells[column] : "";
  };
  CountedLaunch launch{line, cell("Kernel Name"), block_in(cell("Grid Size")),
                       block_in(cell("Block Size"))};
  std::vector<double Counters::*> spoiled;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const Metric& metric = metrics.at(i);
    if (const auto value = number_in(cell(metric.name))) {
      launch.counters.*metric.member += *value * (metric.is_share() ? 0.01 : metric.factor);
    } else {
      launch.missing.emplace_back(metric.name);
      launch.has_basic_metrics &= i >= basic_metrics;
      spoiled.push_back(metric.member);
    }
  }
  for (const auto member : spoiled) launch.counters.*member = 0;
  return launch;
}

}  // namespace

std::string counted_metrics() {
  return join(mapped(metrics, [](const Metric& each) { return std::string(each.name); }), ",");
}

// Left to itself, it would set the GPU's clocks.
Names profiler_words() {
  return {"ncu",
          "--clock-control=none",
          "--csv",
          "--page=raw",
          "--print-units=base",
          "--print-kernel-base=mangled",
          "--metrics=" + counted_metrics()};
}

std::vector<CountedLaunch> launches_in_log(std::string_view log) {
  std::vector<CountedLaunch> launches;
  Names header;
  for (const std::string& line : split(log, "\n")) {
    if (line.starts_with("\"ID\",")) {
      header = cells_from_end(line);
    } else if (line.starts_with('"') && !line.starts_with("\"\"")) {  // which has the units
      launches.push_back(launch_in(line, header));
    }
  }
  return launches;
}

Counters weighted_sum(const std::vector<std::pair<Counters, double>>& launches) {
  double time_us = 0;
  for (const auto& [counters, weight] : launches) time_us += weight * counters.time_us;
  Counters all;
  for (const Metric& metric : metrics) {
    double sum = 0;
    for (const auto& [counters, weight] : launches)
      sum +=
          weight * counters.*metric.member * (metric.is_share() ? counters.time_us / time_us : 1);
    // Each metric may come from another pass of the kernel, so a share can come out a little
    // above 1.
    all.*metric.member =
        metric.is_share() ? std::min(1.0, std::round(1e4 * sum) / 1e4) : std::round(sum);
  }
  all.time_us = std::round(1e3 * time_us) / 1e3;
  return all;
}

std::string problem_in_counter_log(std::string_view log) {
  if (log.find("ERR_NVGPUCTRPERM") != std::string_view::npos)
    return "this user may not read the GPU's counters; an administrator can allow that with the "
           "driver's option NVreg_RestrictProfilingToAdminUsers=0";
  constexpr std::string_view mark = "==ERROR==";
  for (const std::string& line : split(log, "\n")) {
    if (line.starts_with(mark))
      return "Nsight Compute failed: " + shortened(trim(line.substr(mark.size())), 200);
  }
  return "";
}

}  // namespace study
