#include "bench/measure/counter_log.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <set>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

constexpr std::string_view range_prefix = "study-counted ";

// Several metrics may add to one member.
struct Metric {
  const char* name;
  double Counters::*member;

  bool is_share() const { return std::string_view(name).find(".pct") != std::string_view::npos; }
};

// The time comes first, in nanoseconds. Every GPU from Volta on has all of these.
constexpr std::array metrics = std::to_array<Metric>(
    {{"gpu__time_duration.sum", &Counters::time_us},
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
     {"smsp__warp_issue_stalled_barrier_per_warp_active.pct", &Counters::waiting_at_barriers}});

using Values = std::array<double, metrics.size()>;

// Every cell is in quotes. The metrics are the last, so counting from the end passes over whatever
// a kernel's name holds.
Names cells_from_end(const std::string& line) {
  Names cells = split(trim(line), "\",\"");
  if (cells.back().ends_with('"')) cells.back().pop_back();
  std::ranges::reverse(cells);
  return cells;
}

std::optional<Values> values_in(const Names& cells, const Names& header) {
  Values values{};
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const auto column =
        static_cast<std::size_t>(std::ranges::find(header, metrics.at(i).name) - header.begin());
    if (column >= std::min(header.size(), cells.size())) return std::nullopt;
    const std::string digits = replaced(cells[column], ",", "");
    char* end = nullptr;
    const double value = values.at(i) = std::strtod(digits.c_str(), &end);
    if (digits.empty() || *end != '\0' || !(value >= 0) || value > 1e18) return std::nullopt;
  }
  return values;
}

void add_kernel(CountedRow& row, const Values& values, double weight) {
  row.launches += weight;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const Metric& metric = metrics.at(i);
    row.counters.*metric.member += weight * values.at(i) * (metric.is_share() ? values[0] : 1);
  }
}

// Each metric may come from another pass of the kernel, so a share can come out a little above 1.
Counters finished(const Counters& sums) {
  Counters counters;
  for (const Metric& metric : metrics) {
    const double sum = sums.*metric.member;
    counters.*metric.member = metric.is_share()
                                  ? std::min(1.0, std::round(100 * sum / sums.time_us) / 1e4)
                                  : std::round(sum);
  }
  counters.time_us /= 1e3;
  return counters;
}

}  // namespace

std::string counted_metrics() {
  return join(mapped(metrics, [](const Metric& each) { return std::string(each.name); }), ",");
}

std::string counted_range(std::size_t row, double weight) {
  return fmt::format("{}{} {:.1f}", range_prefix, row, weight);
}

std::map<std::size_t, CountedRow> read_counter_log(std::string_view log) {
  std::map<std::size_t, CountedRow> rows;
  std::set<std::size_t> spoiled;
  Names header;
  for (const std::string& line : split(log, "\n")) {
    if (line.starts_with("\"ID\",")) header = cells_from_end(line);
    const auto range = line.find(range_prefix);
    if (range == std::string::npos) continue;
    char* rest = nullptr;
    const std::size_t number = std::strtoul(line.c_str() + range + range_prefix.size(), &rest, 10);
    const double weight = std::strtod(rest, nullptr);
    const auto values = values_in(cells_from_end(line), header);
    if (values && weight >= 1 && weight < 1e9 && values->front() > 0 && values->front() < 1e13) {
      add_kernel(rows[number], *values, weight);
    } else {
      spoiled.insert(number);
    }
  }
  std::erase_if(rows, [&](const auto& row) { return spoiled.contains(row.first); });
  for (auto& [number, row] : rows) row.counters = finished(row.counters);
  return rows;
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
