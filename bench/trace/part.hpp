// What the collector in one process hands to `study trace`, through a file.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/results/trace/trace_fields.hpp"

namespace study {

constexpr auto parts_folder_variable = "STUDY_TRACE_FOLDER";
constexpr auto timeline_variable = "STUDY_TRACE_TIMELINE";
constexpr auto part_extension = ".part";

constexpr std::uint32_t no_entry = UINT32_MAX;

// Its kernels still bear their labels, as Kokkos gave them, and its operations no `after`.
struct ProcessPart {
  Process process{};
  std::vector<std::uint32_t> kernels_before{};  // for each operation, or `no_entry`
  Timeline timeline{};
};

void visit_fields(Is<ProcessPart> auto& part, auto& field) {
  field("process", part.process);
  field("kernels_before", part.kernels_before);
  field("timeline", part.timeline);
}

}  // namespace study
