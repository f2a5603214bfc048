#include <algorithm>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/render/trace/trace_views.hpp"
#include "bench/results/field_writer.hpp"

namespace study {
namespace {

// Each version starts at 0, so that the two can be read against each other.
std::uint64_t origin_of(Role role, const std::vector<ProcessTimeline>& timelines) {
  std::uint64_t origin = UINT64_MAX;
  for (const ProcessTimeline& each : timelines) {
    if (each.role != role) continue;
    for (const Event& event : each.timeline.events) origin = std::min(origin, event.start_ns);
  }
  return origin;
}

std::string naming(const char* what, int process, std::size_t track, const std::string& name) {
  return fmt::format(R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":{}}}}})",
                     what, process, track, dump(name));
}

std::string fields_of(const std::string& name, const std::string& category,
                      const std::string& region) {
  return fmt::format(R"("name":{},"cat":"{}"{})", dump(name.empty() ? category : name), category,
                     region.empty() ? "" : fmt::format(R"(,"args":{{"region":{}}})", dump(region)));
}

void add_process(std::string& text, const ProcessTimeline& own, int number, std::uint64_t origin) {
  const Process& process = own.process;
  const Names kernels = mapped(process.work.kernels, [](const Kernel& kernel) {
    return fields_of(kernel.name, "kernel", kernel.region);
  });
  const Names operations = mapped(process.work.operations, [](const Operation& operation) {
    return fields_of(operation.name, name_of(operation.kind), operation.region);
  });
  const Names regions = mapped(process.work.regions, [](const Region& region) {
    return fields_of(split(region.name, "/").back(), "region", region.name);
  });
  const std::array tables{&kernels, &operations, &regions};
  text += naming("process", number, 0,
                 fmt::format("{}: {}{}", name_of(own.role), process.program,
                             aside(process.ranks > 1 ? fmt::format("rank {}", process.rank) : "")));
  std::map<std::pair<bool, std::uint32_t>, std::size_t> tracks;
  for (const Event& event : own.timeline.events) {
    const auto [track, is_new] = tracks.try_emplace({event.on_gpu, event.track}, tracks.size() + 1);
    if (is_new)
      text += ",\n" + naming("thread", number, track->second,
                             fmt::format("{} {}", event.on_gpu ? "GPU stream" : "host thread",
                                         event.track));
    text += fmt::format(",\n{{\"ph\":\"X\",{},\"pid\":{},\"tid\":{},\"ts\":{:.3f},\"dur\":{:.3f}}}",
                        tables.at(static_cast<std::size_t>(event.of))->at(event.entry), number,
                        track->second, static_cast<double>(event.start_ns - origin) / 1e3,
                        static_cast<double>(event.end_ns - event.start_ns) / 1e3);
  }
}

}  // namespace

std::string render_timeline(const std::vector<ProcessTimeline>& timelines) {
  const std::map<Role, std::uint64_t> origins{{Role::native, origin_of(Role::native, timelines)},
                                              {Role::kokkos, origin_of(Role::kokkos, timelines)}};
  std::string text = "{\"traceEvents\":[\n";
  for (int number = 0; const ProcessTimeline& each : timelines) {
    if (number > 0) text += ",\n";
    add_process(text, each, ++number, origins.at(each.role));
  }
  return text += "\n]}\n";
}

}  // namespace study
