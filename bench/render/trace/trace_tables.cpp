#include "bench/render/trace/trace_tables.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/short_names.hpp"
#include "bench/render/trace/region_tree.hpp"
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

double kernel_time_in(const Process& process, const std::string& name) {
  double sum = 0;
  for (const Kernel& kernel : process.work.kernels)
    sum += kernel.name == name ? kernel.total_us : 0;
  return sum;
}

std::string phase_title(PhaseKind kind, bool has_a_loop) {
  return kind != PhaseKind::loop ? name_of(kind)
         : has_a_loop            ? "time loop"
                                 : "first kernel to last";
}

Table with_short_names(Table table,
                       std::initializer_list<std::pair<std::size_t, std::size_t>> widths) {
  for (const auto& [column, most] : widths) {
    const Names names = short_names(
        mapped(table.rows, [column = column](const Names& row) { return row.at(column); }), most);
    for (std::size_t i = 0; i < names.size(); ++i) table.rows[i][column] = names[i];
  }
  return table;
}

}  // namespace

std::string processes_text(const Program& program) {
  const auto has_a_number = [](const Process& each) { return each.gpu_number.has_value(); };
  return fmt::format("{} {}", program.processes.size(),
                     std::ranges::any_of(program.processes, has_a_number) ? "GPUs"
                     : program.main_process().ranks > 1                   ? "ranks"
                                                                          : "processes");
}

Table time_table(const Program& program, const Program& judged) {
  const bool has_phases = !program.phases.empty();
  const double whole_us = judged.working_us() + (has_phases ? 0 : program.startup_us());
  Table table{{"where the time goes", "time",
               !has_phases    ? "share"
               : program.loop ? "share of the loop"
                              : "share"},
              "lrr"};
  const auto add_parts = [&] {
    const auto [kernel_us, transfer_us, mpi_us, idle_us, lag_us] = judged.clock_parts();
    const auto add = [&](const char* name, double us) {
      table.rows.push_back({fmt::format("{}{}", program.loop ? "time loop: " : "", name),
                            time_text(us), share_text(us, whole_us)});
    };
    add("kernels", kernel_us);
    add("copies and fills", transfer_us);
    if (mpi_us > 0) add("waiting in MPI", mpi_us);
    add(program.used_gpu() ? "idle GPU, between kernels" : "between kernels", idle_us);
    if (lag_us > 0) add("done before the slowest", lag_us);
  };
  for (const Phase& phase : program.phases) {
    if (phase.kind == PhaseKind::loop) {
      add_parts();
    } else {
      table.rows.push_back({name_of(phase.kind), time_text(phase.total_us), ""});
    }
  }
  if (has_phases) return table;
  add_parts();
  table.rows.push_back({"start-up and ending", time_text(program.startup_us()),
                        share_text(program.startup_us(), whole_us)});
  return table;
}

Table phase_table(const Trace& trace) {
  Table table{{"phase of the traced run", "native", "Kokkos"}, "lrr"};
  for (const auto kind :
       {PhaseKind::set_up, PhaseKind::first_steps, PhaseKind::loop, PhaseKind::ending}) {
    Names row{phase_title(kind, trace.programs.front().loop || trace.programs.back().loop)};
    for (const Program& program : trace.programs)
      row.push_back(program.phase(kind) == nullptr ? "" : time_text(program.phase(kind)->total_us));
    if (!row[1].empty() || !row[2].empty()) table.rows.push_back(row);
  }
  return table;
}

Table gap_table(const TraceVerdict& verdict) {
  Table table{{"part", "native", "Kokkos", "gap"}, "lrrr"};
  auto parts = verdict.parts;
  parts.push_back({(verdict.judged == Judged::whole_run
                        ? "whole run"
                        : phase_title(PhaseKind::loop, verdict.judged == Judged::loop)) +
                       ", untraced",
                   verdict.native_us, verdict.kokkos_us});
  for (const auto& [name, native_us, kokkos_us] : parts)
    table.rows.push_back(
        {name, signed_time(native_us), signed_time(kokkos_us), signed_time(kokkos_us - native_us)});
  return table;
}

Table region_table(const Program& program, std::size_t most) {
  Table table{
      {"region", "count", "time", "kernels", program.used_gpu() ? "idle GPU" : "between kernels"},
      "lrrrr"};
  for (const auto& [title, region] : region_tree(program, most, longest_cell))
    table.rows.push_back({title, std::to_string(region.count),
                          time_text(program.on_the_clock(region.total_us)),
                          time_or_nothing(program.on_the_clock(region.kernel_us)),
                          time_or_nothing(program.on_the_clock(region.idle_us))});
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
    Names& row =
        table.rows.emplace_back(Names{kernel.name, kernel.region, std::to_string(kernel.launches),
                                      time_text(program.on_the_clock(kernel.total_us))});
    if (const KernelShape* shape = main_shape(kernel)) {
      const KernelLaunch& launch = shape->launch;
      append(row,
             {block_text(launch.grid), block_text(launch.block), std::to_string(launch.registers),
              bytes_or_nothing(launch.shared_bytes), bytes_or_nothing(launch.local_bytes),
              launch.occupancy > 0 ? percent_text(launch.occupancy) : ""});
    }
  }
  return with_short_names(table, {{0, longest_name}, {1, longest_name * 2 / 3}});
}

Table operation_table(const Program& program, std::size_t most) {
  auto operations = program.work.operations;
  std::ranges::stable_sort(operations, std::greater{}, [&](const Operation& each) {
    return std::pair(program.used_gpu() ? each.gpu_us + each.idle_us : each.host_us, each.count);
  });
  Table table{{"operation", "name", "after", "region", "count", "size", "on the host", "on the GPU",
               "idle GPU"},
              "llllrrrrr"};
  const auto time = [&](double us) { return time_or_nothing(program.on_the_clock(us)); };
  for (const Operation& each : at_most(most, operations))
    table.rows.push_back({name_of(each.kind), each.name, each.after, each.region,
                          std::to_string(each.count), each.bytes > 0 ? bytes_text(each.bytes) : "",
                          time(each.host_us), time(each.gpu_us), time(each.idle_us)});
  return with_short_names(table, {{1, longest_cell}, {2, longest_cell / 2}, {3, longest_cell / 2}});
}

Table pair_table(const std::vector<KernelPair>& pairs, std::size_t most, std::size_t longest_name) {
  Table table{{"Kokkos kernel", "native kernel", "native", "Kokkos", "gap", "doubt"}, "llrrrl"};
  const auto names = [&](const Names& own) { return join(own, " + "); };
  for (const KernelPair& pair : at_most(most, pairs))
    table.rows.push_back({names(pair.kokkos), names(pair.native), time_or_nothing(pair.native_us),
                          time_or_nothing(pair.kokkos_us),
                          signed_time(pair.kokkos_us - pair.native_us),
                          !pair.is_paired()    ? "unpaired"
                          : pair.doubt.empty() ? ""
                                               : "? " + pair.doubt});
  return with_short_names(table, {{0, longest_name}, {1, longest_name}});
}

Table spread_table(const Program& program, std::size_t most_kernels) {
  const auto& processes = program.processes;
  Table table{{"over " + processes_text(program), "least", "median", "most", "most in"}, "lrrrl"};
  if (processes.size() < 2) return table;
  const auto add = [&](const std::string& name, const auto& time_in) {
    const std::vector<double> times = mapped(processes, time_in);
    const auto largest = std::ranges::max_element(times);
    table.rows.push_back({name, time_text(std::ranges::min(times)), time_text(median(times)),
                          time_text(*largest),
                          name_of_process(processes[largest - times.begin()])});
  };
  add("all kernels", [](const Process& each) { return each.work.activity.kernel_us; });
  if (program.work.activity.mpi_us > 0)
    add("waiting in MPI", [](const Process& each) { return each.work.activity.mpi_us; });
  add("between kernels", [](const Process& each) { return each.work.activity.other_idle_us(); });
  for (const Kernel& kernel : largest_first(kernels_by_name(program.work), most_kernels))
    add(kernel.name, [&](const Process& each) { return kernel_time_in(each, kernel.name); });
  return with_short_names(table, {{0, longest_cell}});
}

Table mpi_table(const Program& program, std::size_t most) {
  TracedWork calls{.operations = all_where(program.work.operations, [](const Operation& each) {
                     return each.kind == OperationKind::mpi;
                   })};
  for (Operation& call : calls.operations) call.after.clear();
  auto by_region = without_duplicates(calls).operations;
  std::ranges::stable_sort(by_region, std::greater{}, &Operation::host_us);
  Table table{
      {"MPI call", "region", "calls", "time", program.used_gpu() ? "idle GPU" : "between kernels"},
      "llrrr"};
  for (const Operation& call : at_most(most, by_region))
    table.rows.push_back({call.name, call.region, std::to_string(call.count),
                          time_text(program.on_the_clock(call.host_us)),
                          time_or_nothing(program.on_the_clock(call.idle_us))});
  return with_short_names(table, {{0, longest_cell / 2}, {1, longest_cell}});
}

Table process_table(const Program& program, std::size_t most) {
  Table table{
      {"process", "kernels", "copies and fills", "waiting in MPI", "between kernels", "state"},
      "lrrrrl"};
  if (program.processes.size() < 2) return table;
  for (const Process& process : at_most(most, program.processes)) {
    const auto& [kernel_us, transfer_us, idle_us, mpi_us] = process.work.activity;
    table.rows.push_back({name_of_process(process), time_text(kernel_us), time_text(transfer_us),
                          time_or_nothing(mpi_us), time_text(process.work.activity.other_idle_us()),
                          process.complete ? "" : "cut short"});
  }
  return table;
}

}  // namespace study
