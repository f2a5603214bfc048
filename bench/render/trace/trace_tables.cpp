#include "bench/render/trace/trace_tables.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

constexpr std::size_t longest_cell = 60;

std::string share_text(double part, double whole) {
  return whole > 0 ? percent_text(part / whole) : "";
}
std::string time_or_nothing(double us) { return us > 0 ? time_text(us) : ""; }

std::string signed_time(double us) {
  return fmt::format("{}{}", us < 0 ? "-" : "", time_text(std::abs(us)));
}

std::vector<Kernel> largest_first(std::vector<Kernel> kernels, std::size_t most) {
  std::ranges::stable_sort(kernels, std::greater{}, &Kernel::total_us);
  return at_most(most, kernels);
}

std::string name_of_process(const Process& process) {
  return process.ranks > 1 ? fmt::format("rank {}", process.rank)
                           : fmt::format("{} {}", shortened(process.program, 30), process.pid);
}

double kernel_time_in(const Process& process, const std::string& name) {
  double sum = 0;
  for (const Kernel& kernel : process.work.kernels)
    sum += kernel.name == name ? kernel.total_us : 0;
  return sum;
}

}  // namespace

Table time_table(const Program& program) {
  const auto& [kernel_us, transfer_us, idle_us] = program.work.activity;
  Table table{{"where the time goes", "time", "share"}, "lrr"};
  const auto add = [&](const char* name, double us) {
    table.rows.push_back(
        {name, time_text(us), share_text(us, program.working_us() + program.startup_us())});
  };
  add("kernels", program.on_the_clock(kernel_us));
  add("copies and fills", program.on_the_clock(transfer_us));
  add(program.used_gpu() ? "idle GPU, between kernels" : "between kernels",
      program.on_the_clock(idle_us));
  add("start-up and ending", program.startup_us());
  return table;
}

Table gap_table(const TraceVerdict& verdict) {
  Table table{{"part", "native", "Kokkos", "gap"}, "lrrr"};
  auto parts = verdict.parts;
  parts.push_back({"whole run, untraced", verdict.native_us, verdict.kokkos_us});
  for (const auto& [name, native_us, kokkos_us] : parts)
    table.rows.push_back(
        {name, signed_time(native_us), signed_time(kokkos_us), signed_time(kokkos_us - native_us)});
  return table;
}

Table kernel_table(const Program& program, std::size_t most, std::size_t longest_name) {
  Table table{{"kernel", "region", "launches", "time", "grid", "block", "regs", "shared", "local",
               "occupancy"},
              "llrrrrrrrr"};
  const auto bytes_or_nothing = [](Index bytes) {
    return bytes > 0 ? bytes_text(static_cast<double>(bytes)) : "";
  };
  for (const Kernel& kernel : largest_first(program.work.kernels, most)) {
    Names& row = table.rows.emplace_back(
        Names{shortened(kernel.name, longest_name), shortened(kernel.region, longest_name),
              std::to_string(kernel.launches), time_text(program.on_the_clock(kernel.total_us))});
    if (const KernelShape* shape = main_shape(kernel)) {
      const KernelLaunch& launch = shape->launch;
      append(row,
             {block_text(launch.grid), block_text(launch.block), std::to_string(launch.registers),
              bytes_or_nothing(launch.shared_bytes), bytes_or_nothing(launch.local_bytes),
              launch.occupancy > 0 ? percent_text(launch.occupancy) : ""});
    }
  }
  return table;
}

Table operation_table(const Program& program, std::size_t most) {
  auto operations = program.work.operations;
  std::ranges::stable_sort(operations, std::greater{}, [&](const Operation& each) {
    return std::pair(program.used_gpu() ? each.gpu_us + each.idle_us : each.host_us, each.count);
  });
  Table table{
      {"operation", "name", "after", "count", "size", "on the host", "on the GPU", "idle GPU"},
      "lllrrrrr"};
  const auto time = [&](double us) { return time_or_nothing(program.on_the_clock(us)); };
  for (const Operation& each : at_most(most, operations))
    table.rows.push_back({name_of(each.kind), shortened(each.name, longest_cell),
                          shortened(each.after, longest_cell / 2), std::to_string(each.count),
                          each.bytes > 0 ? bytes_text(each.bytes) : "", time(each.host_us),
                          time(each.gpu_us), time(each.idle_us)});
  return table;
}

Table pair_table(const std::vector<KernelPair>& pairs, std::size_t most, std::size_t longest_name) {
  Table table{{"Kokkos kernel", "native kernel", "native", "Kokkos", "gap", "doubt"}, "llrrrl"};
  const auto names = [&](const Names& own) { return shortened(join(own, " + "), longest_name); };
  for (const KernelPair& pair : at_most(most, pairs))
    table.rows.push_back({names(pair.kokkos), names(pair.native), time_or_nothing(pair.native_us),
                          time_or_nothing(pair.kokkos_us),
                          signed_time(pair.kokkos_us - pair.native_us),
                          !pair.is_paired()    ? "unpaired"
                          : pair.doubt.empty() ? ""
                                               : "? " + pair.doubt});
  return table;
}

Table spread_table(const Program& program, std::size_t most_kernels) {
  const auto& processes = program.processes;
  Table table{{fmt::format("over {} {}", processes.size(),
                           program.main_process().ranks > 1 ? "ranks" : "processes"),
               "least", "median", "most", "most in"},
              "lrrrl"};
  if (processes.size() < 2) return table;
  const auto add = [&](const std::string& name, const auto& time_in) {
    const std::vector<double> times = mapped(processes, time_in);
    const auto largest = std::ranges::max_element(times);
    table.rows.push_back({shortened(name, longest_cell), time_text(std::ranges::min(times)),
                          time_text(median(times)), time_text(*largest),
                          name_of_process(processes[largest - times.begin()])});
  };
  add("all kernels", [](const Process& each) { return each.work.activity.kernel_us; });
  add("between kernels", [](const Process& each) { return each.work.activity.idle_us; });
  for (const Kernel& kernel : largest_first(kernels_by_name(program.work), most_kernels))
    add(kernel.name, [&](const Process& each) { return kernel_time_in(each, kernel.name); });
  return table;
}

Table process_table(const Program& program, std::size_t most) {
  Table table{{"process", "kernels", "copies and fills", "between kernels", "state"}, "lrrrl"};
  if (program.processes.size() < 2) return table;
  for (const Process& process : at_most(most, program.processes)) {
    const auto& [kernel_us, transfer_us, idle_us] = process.work.activity;
    table.rows.push_back({name_of_process(process), time_text(kernel_us), time_text(transfer_us),
                          time_text(idle_us), process.complete ? "" : "cut short"});
  }
  return table;
}

}  // namespace study
