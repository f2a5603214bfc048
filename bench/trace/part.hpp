// What `study trace` and the collector in one process tell each other, through files.
#pragma once

#include "bench/trace/course.hpp"

namespace study {

constexpr auto parts_folder_variable = "STUDY_TRACE_FOLDER";
constexpr auto orders_file = "orders";
constexpr auto part_extension = ".part";
constexpr auto step_time_extension = ".step";
constexpr auto graph_marker = "(graph)";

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
  bool ends_once_settled = false;  // when it has long launched nothing new
  std::vector<ProcessMarks> processes{};
};

// When a region was entered first and last.
struct Visits {
  Nanoseconds first = 0;
  Nanoseconds last = 0;
};

// Its work only names the kernels and operations, by their labels, and `course` holds the amounts.
struct ProcessPart {
  Process process{};
  std::vector<EntryId> kernels_before{};  // for each operation, or `no_entry`
  std::vector<Visits> visits{};           // for each region
  Course course{};
  bool was_stopped = false;  // by its orders
  Timeline timeline{};
};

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
  field("ends_once_settled", orders.ends_once_settled);
  field("processes", orders.processes);
}

void visit_fields(Is<ProcessPart> auto& part, auto& field) {
  field("process", part.process);
  field("kernels_before", part.kernels_before);
  field("visits", part.visits);
  field("stretches", part.course.stretches);
  field("series", part.course.series);
  field("was_stopped", part.was_stopped);
  field("timeline", part.timeline);
}

}  // namespace study
