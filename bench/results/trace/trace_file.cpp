#include "bench/results/trace/trace_file.hpp"

#include "bench/base/error.hpp"
#include "bench/base/text.hpp"
#include "bench/results/field_reader.hpp"
#include "bench/results/field_writer.hpp"
#include "bench/results/migration.hpp"
#include "bench/results/trace/trace_fields.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {

void visit_fields(Is<KernelPair> auto& pair, auto& field) {
  field("kokkos", pair.kokkos);
  field("native", pair.native);
  field("kokkos_us", pair.kokkos_us);
  field("native_us", pair.native_us);
  field("doubt", pair.doubt);
  field("differences", pair.differences, rule::if_set);
  field("cause", pair.cause, rule::if_set);
}

void visit_fields(Is<GapPart> auto& part, auto& field) {
  field("name", part.name);
  field("native_us", part.native_us);
  field("kokkos_us", part.kokkos_us);
  field("gap_us", part.kokkos_us - part.native_us);
}

void visit_fields(Is<Caveat> auto& caveat, auto& field) {
  field("id", caveat.id);
  field("evidence", caveat.evidence);
}

void visit_fields(Is<TraceVerdict> auto& verdict, auto& field) {
  const auto interval_of = [](const Ratio& ratio) {
    return ratio.interval ? Json{ratio.interval->low, ratio.interval->high} : Json();
  };
  field("ratio", verdict.ratio.value);
  field.add("ci", interval_of(verdict.ratio));
  field("verdict", verdict.outcome);
  field("of", verdict.judged);
  field("whole_run", verdict.whole_run.value);
  field.add("whole_run_ci", interval_of(verdict.whole_run));
  field("native_us", verdict.native_us);
  field("kokkos_us", verdict.kokkos_us);
  field("gap_us", verdict.gap_us());
  field("parts", verdict.parts);
}

namespace {

// A kernel, an operation or a finding a line, so that a file is short and its diffs can be read.
std::string laid_out(const Json& json, const std::string& indent) {
  const bool is_list = json.is_array() && !json.empty() && json.front().is_object();
  if (!is_list && !json.contains("kernels") && !json.contains("programs")) return dump(json);
  Names lines;
  for (const auto& [key, value] : json.items()) {
    lines.push_back(fmt::format("{} {}{}", indent, is_list ? "" : dump(key) + ": ",
                                laid_out(value, indent + " ")));
  }
  return fmt::format("{}\n{}\n{}{}", is_list ? '[' : '{', join(lines, ",\n"), indent,
                     is_list ? ']' : '}');
}

void require_shapes(const TracedWork& work) {
  for (const Kernel& kernel : work.kernels) {
    for (const KernelShape& shape : kernel.shapes) {
      if (shape.launch.grid.automatic() || shape.launch.block.automatic())
        throw BadInput("a launch of '{}' lacks its grid or block", shortened(kernel.name, 60));
    }
  }
}

}  // namespace

std::string trace_text(const Trace& trace, const TraceDerived& derived) {
  FieldWriter field;
  field("schema", results_schema);
  field.add("kind", "trace");
  field("verdict", derived.verdict);
  field("caveats", derived.caveats);
  visit_fields(trace, field);
  field("pairs", derived.pairs);
  return laid_out(field.json, "") + "\n";
}

Trace read_trace(const JsonField& file) {
  Trace trace;
  const FieldReader field(file);
  visit_fields(trace, field);
  auto& programs = trace.programs;
  if (programs.empty() || programs.size() > 2 ||
      (trace.has_two_versions() && programs[0].role == programs[1].role))
    file["programs"].refuse("a list of one program, or of a native and a kokkos one");
  if (trace.has_two_versions() && programs[0].role == Role::kokkos)
    std::swap(programs[0], programs[1]);
  for (Program& program : programs) {
    require_shapes(program.work);
    for (const Process& process : program.processes) {
      require_shapes(process.work);
      for (const Phase& phase : process.phases) require_shapes(phase.work);
    }
    for (const Phase& phase : program.phases) require_shapes(phase.work);
    if (!program.is_condensed) sum_phases(program);
  }
  migrate(trace);
  return trace;
}

}  // namespace study
