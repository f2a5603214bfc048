// The same Kokkos variants on a CPU and on a GPU.
#include "bench/analysis/brief/on_cpu.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/brief/brief.hpp"
#include "bench/render/document.hpp"

namespace study {
namespace {

constexpr std::size_t most_lines = 100;

Table shares_table(const OnCpu& both) {
  Table table{{"case on the CPU", "first port: GPU", "CPU", "tuned for the GPU", "GPU", "CPU", ""},
              "lrrlrrl"};
  for (const PortedCase& each : at_most(most_lines, both.cases))
    table.rows.push_back({case_text(each.first_port->of), percent_text(each.on_gpu.first_port),
                          percent_text(each.on_cpu.first_port), each.gpu_tuned,
                          percent_text(each.on_gpu.gpu_tuned), percent_text(each.on_cpu.gpu_tuned),
                          each.near_cache ? "helped by a cache" : ""});
  return table;
}

Table effects_table(const OnCpu& both) {
  Table table{{"rule", "on the CPU it", "gain", "at its best, from", "to"}, "llrll"};
  for (const auto& [advice, gains, effect] : at_most(most_lines, both.rules))
    table.rows.push_back(
        {shortened(advice, 160), name_of(effect),
         range_text(mapped(gains, [](const Gain& gain) { return gain.ratio.value; })),
         row_text(*gains.front().before), row_text(*gains.front().after)});
  return table;
}

}  // namespace

std::string cpu_text(const Context& context) {
  return fmt::format("{} with {}", shortened(context.device.name, 60),
                     counted(context.device.multiprocessors, "thread"));
}

Document cpu_details(const StagedStudy& staged) {
  const auto both = on_cpu(staged);
  if (!both) return {};
  const Context& cpu = both->run->context();
  return {
      Heading{"The same source on a CPU"},
      paragraph("Each figure is a share of that machine's own ceiling. The GPU's run is {}. The "
                "CPU is {}, and has {}.",
                shortened(staged.runs.front().run->label, 200), cpu_text(cpu),
                shortened(kokkos_text(cpu), 200)),
      shares_table(*both), effects_table(*both)};
}

}  // namespace study
