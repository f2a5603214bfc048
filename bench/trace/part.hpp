// What `study trace` and the collector in one process tell each other, through files.
#pragma once

#include "bench/trace/course.hpp"

namespace study {

constexpr auto parts_folder_variable = "STUDY_TRACE_FOLDER";
constexpr auto orders_file = "orders";
// A process that finds no orders makes the folder again, and asks for them with this entry.
constexpr auto request_file = "request";
constexpr auto part_extension = ".part";
constexpr auto step_time_extension = ".step";
constexpr auto status_extension = ".status";
constexpr auto code_extension = ".cubin";
constexpr auto graph_marker = "(graph)";
constexpr std::size_t longest_text = 4096;  // that is kept of a label or a symbol

constexpr int uncounted_ranks = -1;  // in a part, where the launcher gives no count

// One launch of a run: the nth of a symbol on the GPU, or of a label on the CPU.
struct LaunchMark {
  std::string marker{};
  Index number = 0;
  double steps = 0;       // since the first mark
  bool is_after = false;  // the mark is at its end
};

struct ProcessMarks {
  std::string program{};
  int rank = 0;
  std::vector<LaunchMark> marks{};
  bool ends_at_last = false;
};

struct Orders {
  bool records = true;  // or else the process only reads the clock at its marks
  bool keeps_timeline = false;
  bool keeps_code = false;         // the modules that CUDA loads
  bool ends_once_settled = false;  // when it has long launched nothing new
  std::vector<ProcessMarks> processes{};
};

// One process of a run replaces itself with these words, followed by its own.
constexpr auto restart_folder_variable = "STUDY_RESTART_FOLDER";
constexpr auto restart_program_variable = "STUDY_RESTART_PROGRAM";
struct RestartOrder {
  int rank = 0;
  Index earlier = 0;  // processes of that program and rank, which run as they are
  Names words{};
};

// When a region was entered first and last.
struct Visits {
  Nanoseconds first = 0;
  Nanoseconds last = 0;
};

struct GpuAllocation {
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  std::string label{};  // of its View

  bool holds(std::uint64_t pointer) const { return pointer - address < bytes; }
};

// A call on the host's stack.
struct Caller {
  std::string object{};  // the file of the program or library
  std::uint64_t offset = 0;
};

// Those of a kernel's first launch with so many blocks. They go no further than `study` itself.
struct LaunchArguments {
  std::string symbol{};
  Index blocks = 0;
  std::string parameters{};  // as they lie in the GPU's constant bank
  std::string functor{};     // that Kokkos put into constant memory instead
  std::vector<GpuAllocation> reached{};
  std::vector<Caller> callers{};  // innermost first
};

// Its work only names the kernels and operations, by their labels, and `course` holds the amounts.
struct ProcessPart {
  Process process{};
  std::vector<EntryId> kernels_before{};  // for each operation, or `no_entry`
  std::vector<Visits> visits{};           // for each region
  Course course{};
  bool was_stopped = false;  // by its orders
  Timeline timeline{};
  std::vector<LaunchArguments> arguments{};
  std::vector<Gpu> gpus{};  // by their numbers, with no name for one that was not used
};

// Any aligned word of a kernel's arguments may be a pointer.
inline std::vector<std::uint64_t> words_in(std::string_view bytes) {
  std::vector<std::uint64_t> words(bytes.size() / sizeof(std::uint64_t));
  bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(std::uint64_t));
  return words;
}

// "step #" for "step 17".
inline std::string without_numbers(std::string_view name) {
  std::string pattern;
  for (const char c : name) {
    const bool is_digit = c >= '0' && c <= '9';
    if (!is_digit || !pattern.ends_with('#')) pattern += is_digit ? '#' : c;
  }
  return pattern;
}

void visit_fields(Is<LaunchMark> auto& mark, auto& field) {
  field("marker", mark.marker);
  field("number", mark.number);
  field("steps", mark.steps);
  field("is_after", mark.is_after);
}

void visit_fields(Is<ProcessMarks> auto& process, auto& field) {
  field("program", process.program);
  field("rank", process.rank);
  field("marks", process.marks);
  field("ends_at_last", process.ends_at_last);
}

void visit_fields(Is<Orders> auto& orders, auto& field) {
  field("records", orders.records);
  field("keeps_timeline", orders.keeps_timeline);
  field("keeps_code", orders.keeps_code);
  field("ends_once_settled", orders.ends_once_settled);
  field("processes", orders.processes);
}

void visit_fields(Is<RestartOrder> auto& order, auto& field) {
  field("rank", order.rank);
  field("earlier", order.earlier);
  field("words", order.words);
}

void visit_fields(Is<GpuAllocation> auto& allocation, auto& field) {
  field("address", allocation.address);
  field("bytes", allocation.bytes);
  field("label", allocation.label);
}

void visit_fields(Is<Caller> auto& caller, auto& field) {
  field("object", caller.object);
  field("offset", caller.offset);
}

void visit_fields(Is<LaunchArguments> auto& arguments, auto& field) {
  field("symbol", arguments.symbol);
  field("blocks", arguments.blocks);
  field("parameters", arguments.parameters);
  field("functor", arguments.functor);
  field("reached", arguments.reached);
  field("callers", arguments.callers);
}

void visit_fields(Is<ProcessPart> auto& part, auto& field) {
  field("process", part.process);
  field("kernels_before", part.kernels_before);
  field("visits", part.visits);
  field("stretches", part.course.stretches);
  field("series", part.course.series);
  field("was_stopped", part.was_stopped);
  field("timeline", part.timeline);
  field("arguments", part.arguments);
  field("gpus", part.gpus);
}

}  // namespace study
