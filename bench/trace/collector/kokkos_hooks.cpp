// The functions that Kokkos looks for in the library that KOKKOS_TOOLS_LIBS names. Their C
// interface is the same in Kokkos 4 and 5, so no header of Kokkos is needed.
#include <array>
#include <cstring>

#include "bench/trace/collector/collector.hpp"
#include "bench/trace/collector/mpi_calls.hpp"

namespace study {
namespace {

struct SpaceHandle {
  std::array<char, 64> name;
};

struct ToolSettings {
  bool requires_global_fencing;
};

std::string_view text_of(const char* text) { return text == nullptr ? "" : text; }

int space_of(std::uint32_t device) { return static_cast<int>(device >> 24); }

// Of the kernel that the thread is running on the CPU.
thread_local std::optional<std::string> host_marker;

void begin_kernel(const char* label, std::uint32_t device, std::uint64_t* number, Pattern pattern) {
  constexpr int cuda_space = 2;
  const bool on_gpu = space_of(device) == cuda_space;
  *number = 0;
  if (!on_gpu) at_launch(host_marker.emplace(without_numbers(text_of(label))), false, [] {});
  if (const Recording recording; recording)
    recording->host.begin_kernel(this_moment(), text_of(label), pattern, on_gpu);
}

void end() {
  if (const Recording recording; recording) recording->host.end(this_moment());
}

void end_kernel() {
  end();
  if (const auto marker = std::exchange(host_marker, {})) at_launch(*marker, true, [] {});
}

// Guarded by the collector's lock, and like it never destroyed.
std::unordered_map<std::uint32_t, std::string>& section_names() {
  static auto* const names = new std::unordered_map<std::uint32_t, std::string>;
  return *names;
}

RegionRecorder::Handle section(std::uint32_t number) {
  return {RegionRecorder::Source::kokkos_section, number};
}

std::string_view text_of(const SpaceHandle& space) {
  return {space.name.data(), strnlen(space.name.data(), space.name.size())};
}

std::string view_text(const char* label, const SpaceHandle& space) {
  return std::string(text_of(label)).append(" (").append(text_of(space)).append(")");
}

}  // namespace

// Otherwise Kokkos would fence around every kernel for this tool.
STUDY_HOOK void kokkosp_request_tool_settings(std::uint32_t /*count*/, ToolSettings* settings) {
  settings->requires_global_fencing = false;
}

STUDY_HOOK void kokkosp_init_library(int /*order*/, std::uint64_t /*version*/,
                                     std::uint32_t /*count*/, void* /*devices*/) {
  if (!Recording()) return;
  watch_mpi_calls();
  const Recording recording;
  std::string& version = recording->ledger.process().kokkos_version;
  if (version.empty()) version = "of unknown version";
}

// A program may go on to end without exit(), which would save nothing.
STUDY_HOOK void kokkosp_finalize_library() {
  note_orderly_end();
  save_part(Occasion::routine);
}

STUDY_HOOK void kokkosp_declare_metadata(const char* name, const char* text) {
  const Recording recording;
  if (!recording) return;
  Process& process = recording->ledger.process();
  const std::string_view key = text_of(name);
  const std::string_view value = text_of(text);
  if (key == "Kokkos Version") process.kokkos_version = value;
  if (key == "Default Device") process.kokkos_space = value;
  if (key.starts_with("KOKKOS_ENABLE_DEBUG") && value == "yes")
    process.kokkos_checks.emplace_back(key);
}

STUDY_HOOK void kokkosp_begin_parallel_for(const char* label, std::uint32_t device,
                                           std::uint64_t* number) {
  begin_kernel(label, device, number, Pattern::parallel_for);
}

STUDY_HOOK void kokkosp_begin_parallel_reduce(const char* label, std::uint32_t device,
                                              std::uint64_t* number) {
  begin_kernel(label, device, number, Pattern::parallel_reduce);
}

STUDY_HOOK void kokkosp_begin_parallel_scan(const char* label, std::uint32_t device,
                                            std::uint64_t* number) {
  begin_kernel(label, device, number, Pattern::parallel_scan);
}

STUDY_HOOK void kokkosp_end_parallel_for(std::uint64_t /*number*/) { end_kernel(); }
STUDY_HOOK void kokkosp_end_parallel_reduce(std::uint64_t /*number*/) { end_kernel(); }
STUDY_HOOK void kokkosp_end_parallel_scan(std::uint64_t /*number*/) { end_kernel(); }

STUDY_HOOK void kokkosp_begin_fence(const char* name, std::uint32_t device, std::uint64_t* number) {
  *number = 0;
  if (const Recording recording; recording)
    recording->host.begin_fence(this_moment(), text_of(name), space_of(device));
}

STUDY_HOOK void kokkosp_end_fence(std::uint64_t /*number*/) { end(); }

STUDY_HOOK void kokkosp_begin_deep_copy(SpaceHandle to_space, const char* to, const void* /*to*/,
                                        SpaceHandle from_space, const char* from,
                                        const void* /*from*/, std::uint64_t bytes) {
  if (const Recording recording; recording)
    recording->host.begin_deep_copy(this_moment(), view_text(to, to_space),
                                    view_text(from, from_space), static_cast<double>(bytes));
}

STUDY_HOOK void kokkosp_end_deep_copy() { end(); }

STUDY_HOOK void kokkosp_allocate_data(SpaceHandle space, const char* label, const void* data,
                                      std::uint64_t bytes) {
  const Recording recording;
  if (!recording) return;
  recording->allocations.label(reinterpret_cast<std::uint64_t>(data), text_of(label));
  recording->host.note_allocation(this_moment(), text_of(label), static_cast<double>(bytes),
                                  text_of(space) == "Cuda");
}

STUDY_HOOK void kokkosp_push_profile_region(const char* name) {
  if (const Recording recording; recording) recording->regions.open(this_moment(), text_of(name));
}

STUDY_HOOK void kokkosp_pop_profile_region() {
  if (const Recording recording; recording) recording->regions.close(this_moment());
}

STUDY_HOOK void kokkosp_create_profile_section(const char* name, std::uint32_t* number) {
  static std::uint32_t made = 0;
  *number = 0;
  if (const Recording recording; recording) section_names()[*number = ++made] = text_of(name);
}

STUDY_HOOK void kokkosp_start_profile_section(std::uint32_t number) {
  if (const Recording recording; recording && section_names().contains(number))
    recording->regions.open(this_moment(), section_names()[number], section(number));
}

STUDY_HOOK void kokkosp_stop_profile_section(std::uint32_t number) {
  if (const Recording recording; recording)
    recording->regions.close(this_moment(), section(number));
}

STUDY_HOOK void kokkosp_destroy_profile_section(std::uint32_t number) {
  if (const Recording recording; recording) section_names().erase(number);
}

}  // namespace study
