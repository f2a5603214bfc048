// Every stored field of a trace, once. fields.hpp says how these lists are used.
#pragma once

#include "bench/results/suite/fields.hpp"
#include "bench/results/trace/trace.hpp"

namespace study {

void visit_fields(Is<Instructions> auto& code, auto& field) {
  constexpr Rule count{.only_if_set = true, .most = 0x1p40};
  field("f32", code.f32, count);
  field("f64", code.f64, count);
  field("conversions", code.conversions, count);
  field("powers", code.powers, count);
  field("accesses", code.accesses, count);
  field("gathers", code.gathers, count);
  field("local_loads", code.local_loads, count);
  field("exchanges", code.exchanges, count);
  field("computing_loops", code.computing_loops, count);
}

void visit_fields(Is<ArrayUse> auto& use, auto& field) {
  field("moved_bytes", use.moved_bytes, rule::whole);
  field("element_bytes", use.element_bytes, {.most = 1024});
  field("sector_use", use.sector_use, {.least = 0.01, .most = 1});
  field("strided", use.strided, rule::if_set);
  field("stride_bytes", use.stride_bytes, rule::if_set);
  field("of_structs", use.is_of_structs, rule::if_set);
  field("atomic", use.atomic, rule::if_set);
  field("atomic_bytes", use.atomic_bytes, {.only_if_set = true, .as_whole = true});
}

void visit_fields(Is<KernelShape> auto& shape, auto& field) {
  visit_fields(shape.launch, field);
  field("total_us", shape.total_us);
  field("reached_bytes", shape.reached_bytes, rule::whole);
  field("arrays", shape.arrays, rule::if_set);
  field("scratch_bytes", shape.scratch_bytes, {.only_if_set = true, .most = 0x1p40});
}

void visit_fields(Is<BackToBack> auto& launches, auto& field) {
  field("longest_us", launches.longest_us);
  field("pause_us", launches.pause_us);
  field("count", launches.count, {.most = 0x1p40});
  field("total_us", launches.total_us);
}

void visit_fields(Is<Kernel> auto& kernel, auto& field) {
  field("name", kernel.name, rule::required);
  field("region", kernel.region);
  field("symbol", kernel.symbol, rule::if_set);
  field("source", kernel.source, rule::if_set);
  field("device", kernel.device);
  field("pattern", kernel.policy.pattern);
  field("policy", kernel.policy.kind);
  field("policy_rank", kernel.policy.rank, {.only_if_set = true, .most = most_policy_rank});
  field("order", kernel.policy.order, rule::if_set);
  field("max_threads", kernel.policy.max_threads, rule::if_set);
  field("min_blocks", kernel.policy.min_blocks, rule::if_set);
  field("author", kernel.author);
  field("on_gpu", kernel.on_gpu);
  field("launches", kernel.launches, {.required = true, .least = 1, .most = 0x1p40});
  field("total_us", kernel.total_us, rule::required);
  field("chained", kernel.chained, {.most = 0x1p40});
  field("chained_us", kernel.chained_us);
  field("gbps", kernel.speed.gbps);
  field("gbps_measured", kernel.speed.is_measured, rule::if_set);
  field("ceiling_share", kernel.speed.ceiling_share);
  field("gflops", kernel.speed.gflops, rule::if_set);
  field("bound", kernel.speed.bound, rule::if_set);
  field("back_to_back", kernel.back_to_back, rule::if_set);
  field("launched", kernel.shapes);
  field("instructions", kernel.instructions, rule::if_set);
  field("counters", kernel.counters, rule::if_set);
}

void visit_fields(Is<Operation> auto& operation, auto& field) {
  field("kind", operation.kind, rule::required);
  field("name", operation.name);
  field("region", operation.region);
  field("after", operation.after);
  field("count", operation.count, {.most = 0x1p40});
  field("repeats", operation.repeats, {.most = 0x1p40});
  field("bytes", operation.bytes, rule::whole);
  field("host_us", operation.host_us);
  field("gpu_us", operation.gpu_us);
  field("idle_us", operation.idle_us);
  field("pageable_bytes", operation.pageable_bytes, {.only_if_set = true, .as_whole = true});
}

void visit_fields(Is<Region> auto& region, auto& field) {
  field("name", region.name, rule::required);
  field("count", region.count, {.most = 0x1p40});
  field("total_us", region.total_us);
  field("kernel_us", region.kernel_us);
  field("idle_us", region.idle_us);
}

void visit_fields(Is<TracedWork> auto& work, auto& field) {
  field("kernel_us", work.activity.kernel_us);
  field("transfer_us", work.activity.transfer_us);
  field("idle_us", work.activity.idle_us);
  field("mpi_us", work.activity.mpi_us, rule::if_set);
  field("kernels", work.kernels);
  field("operations", work.operations);
  field("regions", work.regions);
}

void visit_fields(Is<Phase> auto& phase, auto& field) {
  field("name", phase.kind, rule::required);
  field("total_us", phase.total_us);
  visit_fields(phase.work, field);
}

void visit_fields(Is<OtherLoop> auto& loop, auto& field) {
  field("kernel", loop.kernel);
  field("steps", loop.steps, {.most = 0x1p40});
  field("total_us", loop.total_us);
  field("phase", loop.phase);
}

void visit_fields(Is<Loop> auto& loop, auto& field) {
  field("steps", loop.steps, {.required = true, .least = 1, .most = 0x1p40});
  field("total_us", loop.total_us, rule::required);
  field("step_us", loop.step_us);
  field("found_by", loop.found_by);
  field("kernel", loop.kernel);
  field("set_aside", loop.set_aside, {.most = 0x1p40});
  field("stopped", loop.was_stopped);
  field("others", loop.others);
  field("step_numbers", loop.step_numbers, {.only_if_set = true, .most = 0x1p40});
  field("step_times_us", loop.step_times_us, rule::samples_if_taken);
}

void visit_fields(Is<Gpu> auto& gpu, auto& field) {
  field("device", gpu.name);
  field("multiprocessors", gpu.multiprocessors);
  field("resident_threads", gpu.resident_threads);
  field("clock_mhz", gpu.clock_mhz);
  field("peak_gbps", gpu.peak_gbps);
  field("cache_bytes", gpu.cache_bytes, {.only_if_set = true, .as_whole = true});
  field("link_gbps", gpu.link_gbps, rule::if_set);
  field("f32_gflops", gpu.f32_gflops, rule::if_set);
  field("f64_gflops", gpu.f64_gflops, rule::if_set);
}

void visit_fields(Is<Process> auto& process, auto& field) {
  field("program", process.program);
  field("pid", process.pid);
  field("rank", process.rank, {.most = most_ranks});
  field("ranks", process.ranks, {.most = most_ranks});
  field("started_s", process.started_s);
  field("ended_s", process.ended_s);
  field("complete", process.complete);
  field("exit", process.exit, {.only_if_set = true, .most = 255});
  field("problem", process.problem, rule::if_set);
  field("dropped_records", process.dropped_records, {.most = 0x1p40});
  field("unnamed_records", process.unnamed_records, {.most = 0x1p40});
  visit_fields(process.gpu, field);
  field("gpu_number", process.gpu_number, rule::if_set);
  field("kokkos_version", process.kokkos_version);
  field("kokkos_space", process.kokkos_space);
  field("kokkos_checks", process.kokkos_checks);
  visit_fields(process.work, field);
  field("loop", process.loop);
  field("phases", process.phases, rule::if_set);
}

void visit_fields(Is<FindingText> auto& finding, auto& field) {
  field("id", finding.id, rule::required);
  field("kernel", finding.kernel);
  field("source", finding.source, rule::if_set);
  field("evidence", finding.evidence);
  field("remedy", finding.remedy);
  field("saving_us", finding.saving_us);
  field("basis", finding.basis);
  field("covers_us", finding.covers_us);
  field("in_both_versions", finding.in_both_versions);
  field("phase", finding.phase);
}

void visit_fields(Is<Program> auto& program, auto& field) {
  field("role", program.role, rule::required);
  field("command", program.command);
  field("exit", program.exit, {.required = true, .most = 255});
  field("wall_samples_us", program.wall_samples, rule::samples);
  field("loop_samples_us", program.loop_samples, rule::samples_if_taken);
  field("failed_rounds", program.failed_rounds, {.only_if_set = true, .most = 0x1p40});
  field("loop", program.loop);
  field("traced_wall_us", program.traced_wall_us);
  field("overlap", program.overlap, {.least = 1});
  field("code_problem", program.code_problem, rule::if_set);
  field("counters_problem", program.counters_problem, rule::if_set);
  field("findings", program.findings);
  visit_fields(program.work, field);
  field("condensed", program.is_condensed, rule::if_set);
  if (program.is_condensed) field("phases", program.phases);
  field("processes", program.processes);
}

void visit_fields(Is<GivenPair> auto& pair, auto& field) {
  field("kokkos", pair.kokkos, rule::required);
  field("native", pair.native);
}

void visit_fields(Is<TraceContext> auto& context, auto& field) {
  field("date", context.date);
  field("note", context.note);
  field("version", context.version);
  field("commit", context.commit);
  field("seed", context.seed);
  field("margin_percent", context.margin_percent, {.most = 100});
  field("region", context.region, rule::if_set);
  field("rank", context.rank, rule::if_set);
  field("uncounted", context.is_uncounted, rule::if_set);
  field("job", context.job, rule::if_set);
}

void visit_fields(Is<Trace> auto& trace, auto& field) {
  field("complete", trace.complete, rule::required);
  field("context", trace.context);
  field("given_pairs", trace.given_pairs, rule::if_set);
  field("programs", trace.programs, rule::required);
}

void visit_fields(Is<Timeline> auto& timeline, auto& field) {
  field("events", timeline.events);
  field("left_out", timeline.left_out);
}

}  // namespace study
