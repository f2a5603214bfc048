// Every stored field of a results file, once: its key, its member, and what it may hold. The
// writer, the reader and the measuring process's messages all walk these lists, so a new member
// of the model needs one line here and nothing else. See docs/reference.md.
#pragma once

#include <concepts>
#include <type_traits>

#include "bench/results/suite/results.hpp"

namespace study {

// A field that a file lacks keeps its member's default, unless it is required.
struct Rule {
  bool required = false;
  bool only_if_set = false;  // it is not written while it has its default
  bool all_sides = false;    // a block is written with its trailing ones
  bool as_whole = false;     // a double is written without a fraction
  // Wide enough for any real run, and narrow enough that no product or ratio overflows. A whole
  // number must also fit its type, and a double's 53 bits.
  double least = 0;
  double most = 1e30;
};

template <class T, class Struct>
concept Is = std::same_as<std::remove_const_t<T>, Struct>;

namespace rule {
constexpr Rule required{.required = true};
constexpr Rule if_set{.only_if_set = true};
constexpr Rule whole{.as_whole = true};
constexpr Rule share{.most = 1};
constexpr Rule samples{.least = 1e-6, .most = 1e15};
constexpr Rule samples_if_taken{.only_if_set = true, .least = samples.least, .most = samples.most};
}  // namespace rule

// `field(key, member, rule)` visits one field, and `field.group(key, visit)` an object of several.

void visit_fields(Is<Case> auto& of, auto& field) {
  field("kernel", of.kernel, rule::required);
  field("type", of.type, rule::required);
  field("size", of.size, {.least = 1});
  field("steps", of.steps, {.least = 1});
  field("input", of.input);
  field("memory", of.memory);
  field("timer", of.timer);
  field("cache", of.cache);
  field("params", of.params, rule::if_set);
}

void visit_fields(Is<KernelLaunch> auto& launch, auto& field) {
  field("grid", launch.grid, {.all_sides = true});
  field("block", launch.block, {.all_sides = true});
  field("registers", launch.registers);
  field("shared_bytes", launch.shared_bytes, {.most = INT32_MAX});
  field("local_bytes", launch.local_bytes, {.most = INT32_MAX});
  field("occupancy", launch.occupancy, {.most = 1});
  field("count", launch.count, {.least = 1, .most = 0x1p40});
  field("name", launch.name, rule::if_set);
  field("time_us", launch.time_us, {.only_if_set = true, .most = rule::samples.most});
}

void visit_fields(Is<Counters> auto& counted, auto& field) {
  field("time_us", counted.time_us, {.most = rule::samples.most});
  field("instructions", counted.instructions, rule::whole);
  field("dram_bytes", counted.dram_bytes, rule::whole);
  field("l2_bytes", counted.l2_bytes, rule::whole);
  field("l1_passes", counted.l1_passes, rule::whole);
  field("loads", counted.loads, rule::whole);
  field("atomics", counted.atomics, rule::whole);
  field("l1_hit_rate", counted.l1_hit_rate, rule::share);
  field("l2_hit_rate", counted.l2_hit_rate, rule::share);
  field("achieved_occupancy", counted.achieved_occupancy, rule::share);
  field("multiprocessors_active", counted.multiprocessors_active, rule::share);
  field("issue_busy", counted.issue_busy, rule::share);
  field("dram_busy", counted.dram_busy, rule::share);
  field("l2_busy", counted.l2_busy, rule::share);
  field("l1_busy", counted.l1_busy, rule::share);
  field("waiting_for_memory", counted.waiting_for_memory, rule::share);
  field("waiting_at_barriers", counted.waiting_at_barriers, rule::share);
  constexpr Rule amount{.only_if_set = true, .as_whole = true};
  constexpr Rule share{.only_if_set = true, .most = 1};
  field("warps", counted.warps, amount);
  field("lane_instructions", counted.lane_instructions, amount);
  field("f32_flops", counted.f32_flops, amount);
  field("f64_flops", counted.f64_flops, amount);
  field("stores", counted.stores, amount);
  field("fetched_bytes", counted.fetched_bytes, amount);
  field("used_bytes", counted.used_bytes, amount);
  field("spilled_bytes", counted.spilled_bytes, amount);
  field("shared_atomics", counted.shared_atomics, amount);
  field("f32_busy", counted.f32_busy, share);
  field("f64_busy", counted.f64_busy, share);
  field("special_busy", counted.special_busy, share);
  field("tensor_busy", counted.tensor_busy, share);
  field("atomics_busy", counted.atomics_busy, share);
}

// What tells a row from the others of its case. A verdict names its two rows by these.
void visit_configuration(Is<Row> auto& row, auto& field) {
  field("impl", row.impl, rule::required);
  field("variant", row.variant, rule::required);
  field("block", row.block);
}

void visit_fields(Is<Row> auto& row, auto& field) {
  visit_fields(row.of, field);
  visit_configuration(row, field);
  field("backend", row.backend);
  field("status", row.status, rule::required);
  field("reason", row.reason);
  field("ceiling", row.ceiling);
  field("should_reach_ceiling", row.should_reach_ceiling);
  field("bytes", row.cost.bytes, rule::whole);
  field("flops", row.cost.flops, rule::whole);
  field("footprint_bytes", row.footprint_bytes, rule::whole);
  field("compute_bound", row.compute_bound);
  field("counts_launches", row.counts_launches);
  field("summary", row.summary);
  field("policy", row.policy);
  field("twin", row.twin);
  field("based_on", row.based_on, rule::if_set);
  field("partner", row.partner, rule::if_set);
  field("feature", row.feature, rule::if_set);
  field("way_back", row.way_back, rule::if_set);
  field("as_written", row.as_written);
  field("fuses_steps", row.fuses_steps);
  field("debug_build", row.debug_build);
  field("matrix_hash", row.matrix_hash, rule::if_set);
  field("unfinished", row.unfinished, rule::if_set);
  field("part", row.part, rule::if_set);
  field("launched", row.launched);
  field("symbol", row.symbol, rule::if_set);
  field("transfers", row.transfers, rule::if_set);
  field("transfer_us", row.transfer_us, {.only_if_set = true, .most = rule::samples.most});
  field("counters", row.counters, rule::if_set);
  field("iterations", row.iterations);
  field("samples_us", row.samples, rule::samples);
  field("final_samples_us", row.final_samples, rule::samples_if_taken);
  field("later_samples_us", row.later_samples, rule::samples_if_taken);
  field("copy_in_samples_us", row.copy_in_samples, rule::samples_if_taken);
  field("copy_out_samples_us", row.copy_out_samples, rule::samples_if_taken);
  field("clocks_mhz", row.clocks_mhz, rule::if_set);
  field("final_clocks_mhz", row.final_clocks_mhz, rule::if_set);
  field("throttle_reasons", row.throttle_reasons, rule::if_set);
  field("retaken", row.retaken, rule::if_set);
}

void visit_fields(Is<Ceilings> auto& gbps, auto& field) {
  field("copy", gbps[0], {.most = 1e12});
  field("read", gbps[1], {.most = 1e12});
  field("write", gbps[2], {.most = 1e12});
}

void visit_fields(Is<Shard> auto& shard, auto& field) {
  field("index", shard.index);
  field("count", shard.count, {.least = 1, .most = most_ranks});
  field("replicated", shard.replicated);
}

void visit_fields(Is<Compilation> auto& compilation, auto& field) {
  field("impl", compilation.impl, rule::required);
  field("build", compilation.build, rule::required);
  field("kernels", compilation.kernels, {.required = true, .least = 1});
  field("cpu_samples_us", compilation.cpu_samples, rule::samples);
  field("peak_bytes", compilation.peak_bytes, rule::whole);
  field("object_bytes", compilation.object_bytes, rule::whole);
  field("program_bytes", compilation.program_bytes, rule::whole);
}

void visit_fields(Is<Part> auto& part, auto& field) {
  field("device_id", part.device_id);
  field("date", part.date);
  field("ceilings_gbps", part.ceilings_gbps);
  field("empty_launch_us", part.empty_launch_us);
}

void visit_fields(Is<Context> auto& context, auto& field) {
  field("backend", context.backend, rule::required);
  field("device", context.device.name, rule::required);
  field("device_id", context.device.id);
  field("kokkos_version", context.kokkos_version, rule::required);
  field("kokkos_space", context.kokkos_space);
  field("kokkos_options", context.kokkos_options);
  field("note", context.note);
  field("ceilings_gbps", context.ceilings_gbps);
  field("empty_launch_us", context.empty_launch_us);
  field("architecture", context.device.architecture);
  field("multiprocessors", context.device.multiprocessors);
  field("cache_bytes", context.device.cache_bytes);
  field("memory_bytes", context.device.memory_bytes);
  field("peak_gbps", context.device.peak_gbps);
  field("clock_mhz", context.device.clock_mhz, rule::if_set);
  field("driver", context.device.driver);
  field("cuda_runtime", context.device.runtime);
  field.group("cpu", [&](auto& cpu) {
    cpu("name", context.cpu.name);
    cpu("threads", context.cpu.multiprocessors);
    cpu("cache_bytes", context.cpu.cache_bytes);
  });
  field("command", context.command);
  field("date", context.date);
  field("seed", context.seed);
  field("rounds", context.rounds);
  field("margin_percent", context.margin_percent, {.most = 100});
  field("version", context.build.version);
  field("commit", context.build.commit);
  field("build_id", context.build.id);
  field.group("compilers", [&](auto& compiler) {
    compiler("cxx", context.build.cxx_compiler);
    compiler("cuda", context.build.cuda_compiler);
  });
  field.group("flags", [&](auto& flags) {
    flags("cxx", context.build.cxx_flags);
    flags("cuda", context.build.cuda_flags);
  });
  field("tools", context.tools);
  field("plan", context.plan);
  field("shard", context.shard, rule::if_set);
  field("parts", context.parts, rule::if_set);
}

void visit_fields(Is<Source> auto& source, auto& field) {
  field("kernel", source.kernel, rule::required);
  field("impl", source.impl, rule::required);
  field("file", source.file, rule::required);
  field("text", source.text, rule::required);
  field("shared", source.shared, rule::if_set);
}

void visit_fields(Is<DeclaredWorkload> auto& workload, auto& field) {
  field("name", workload.name, rule::required);
  field("title", workload.title);
  field("form", workload.form);
  field("faithful_port", workload.faithful_port, rule::if_set);
}

void visit_fields(Is<WorkloadRule> auto& declared, auto& field) {
  field("kernel", declared.kernel, rule::required);
  field("advice", declared.advice, rule::required);
  field("before", declared.before, rule::required);
  field("after", declared.after, rule::required);
  field("example", declared.example, rule::if_set);
  field("applies_to", declared.applies_to, rule::if_set);
  field("uses_memory_traits", declared.uses_memory_traits, rule::if_set);
}

template <class T>
concept List = requires(T list) {
  list.emplace_back();
};

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

}  // namespace study
