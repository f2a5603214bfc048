#include "bench/plan/plan.hpp"

#include <algorithm>
#include <cmath>

#include "bench/base/error.hpp"
#include "bench/base/heartbeat.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/instances.hpp"
#include "bench/plan/sweep.hpp"

namespace study {
namespace {

// The names that --variant gives, spelled as the registry does.
Names resolve_variants(const Selection& selection) {
  Names valid;
  for (const auto* workload : selection.kernels) {
    for (const auto& variant : workload->variants) {
      const bool as_control =
          variant.impl == Impl::kokkos && contains(selection.impls, Impl::control);
      if (as_control || contains(selection.impls, variant.impl)) add_once(valid, variant.name);
    }
  }
  valid.emplace_back("all");
  Names names;
  for (const auto& name : selection.variants)
    names.push_back(valid[find_name("variant", name, valid)]);
  return contains(names, "all") ? valid : names;
}

// Adds one selection's cases to a plan.
struct Planner {
  const Selection& selection;
  const PlatformChoice& platform;
  const DeviceInfo& device;
  std::uint64_t seed;
  Plan& plan;
  std::size_t& configurations;  // in all of the plan
  const Names variants = resolve_variants(selection);
  const Instances instances{selection, platform.backend, seed};

  void add_workload(const RegisteredWorkload& workload) {
    check_registration(workload);
    const std::vector<Instance> problems = instances.of(workload);
    for (const Type type : instances.types_of(workload)) {
      for (Instance instance : problems) {
        if (selection.sizing == Sizing::beyond_cache)
          instance = beyond_the_cache(workload, type, instance, device);
        const Case of{.kernel = workload.name,
                      .type = type,
                      .size = instance.size,
                      .steps = instance.steps,
                      .input = instance.input_name,
                      .params = instance.params};
        add_conditions({of, &workload, instance, selection.transfers, {}, {}});
      }
    }
  }

  void add_conditions(PlannedCase planned) {
    // The CPU has one clock.
    const auto timers =
        platform.backend == Backend::host ? std::vector{Timer::wall} : selection.timers;
    for (const Memory memory : selection.memories) {
      for (const Timer timer : timers) {
        for (const Cache cache : selection.caches) {
          planned.of.memory = memory;
          planned.of.timer = timer;
          planned.of.cache = cache;
          add_case(planned);
        }
      }
    }
  }

  void add_case(PlannedCase planned) {
    const Case& of = planned.of;
    const RegisteredWorkload& workload = *planned.workload;
    Row row{.of = of,
            .matrix_hash = planned.instance.matrix ? instances.matrix_hash() : "",
            .ceiling = workload.ceiling,
            .compute_bound = workload.compute_bound,
            .counts_launches = workload.counts_launches};
    try {
      const InProblemCode watch;
      Setup setup(planned.instance);
      workload.bind.at(static_cast<std::size_t>(of.type))(setup);
      planned.buffers = setup.buffers();
      if (std::ranges::none_of(planned.buffers, std::mem_fn(&BufferSpec::is_result)))
        throw BadInput("{} has no result to verify: its problem must call setup.expect()",
                       of.kernel);
      row.should_reach_ceiling = setup.should_reach_ceiling;
      // A results file holds whole numbers, and its rates must follow from those.
      row.cost = {std::round(setup.cost.bytes * of.steps), std::round(setup.cost.flops * of.steps)};
    } catch (const Unsupported& limit) {
      // Beside other workloads, one that cannot take the problem should not stop them. Nor should
      // one size of a survey, which the user did not choose, stop the rest.
      if (selection.kernels.size() == 1 && selection.sizing != Sizing::survey)
        throw BadInput("{}: {}", case_text(of), limit.what());
      row.reason = limit.what();
    }
    row.footprint_bytes = footprint_bytes(planned.buffers);
    for (const auto& buffer : planned.buffers) {
      if (of.memory == Memory::managed_untouched && buffer.fill && !buffer.element.is_all_floats())
        row.reason = "its index arrays cannot be left unfilled";
    }

    for (const Impl impl : selection.impls) {
      row.impl = impl;
      row.backend = impl == Impl::host ? Backend::host : platform.backend;
      impl == Impl::control ? add_controls(planned, row) : add_variants(planned, row);
    }
    if (!planned.configurations.empty()) plan.push_back(std::move(planned));
  }

  void add_variants(PlannedCase& planned, Row row) {
    const auto& all = planned.workload->variants;
    if (std::ranges::count(all, row.impl, &RegisteredVariant::impl) == 0)
      return add_absent(planned, row);
    for (const auto& variant : all) {
      // `host` has one variant, so naming the implementation is enough.
      const bool named = row.impl == Impl::host || contains(variants, variant.name);
      const bool is_selected = variants.empty() ? !variant.on_request : named;
      if (variant.impl != row.impl || !is_selected) continue;
      row.summary = variant.summary;
      row.policy = policy_of(variant);
      row.twin = variant.twin;
      row.based_on = variant.based_on;
      row.partner = variant.partner;
      row.feature = variant.feature;
      row.way_back = variant.way_back;
      for (const Block block : sweep(variant, selection, platform.backend)) {
        row.as_written = variant.as_written && block == usual_block(variant);
        add_row(planned, row, variant, block);
      }
    }
  }

  void add_controls(PlannedCase& planned, Row row) {
    for (const auto& [variant, block] : controls_for(*planned.workload, selection, variants)) {
      row.summary = "the functor of Kokkos's " + variant->name + ", in a plain CUDA kernel";
      add_row(planned, row, *variant, block);
    }
  }

  void add_row(PlannedCase& planned, Row row, const RegisteredVariant& variant, Block block) {
    row.variant = variant.name;
    row.fuses_steps = variant.fuses_steps && row.of.steps > 1;
    row.debug_build = variant.debug_build;
    row.block = block;
    const Block launch_block = block_to_launch(variant, block);
    if (row.reason.empty()) row.reason = platform.why_not(row.impl);
    if (row.reason.empty()) row.reason = why_block_cannot_run(variant, launch_block, device);
    row.unfinished = row.reason.empty();
    require_few_configurations(++configurations);
    planned.configurations.push_back({row, row.unfinished ? &variant : nullptr, launch_block});
  }

  void add_absent(PlannedCase& planned, Row row) {
    row.variant = "none";
    row.reason = platform.why_not(row.impl);
    if (row.reason.empty())
      row.reason = fmt::format("{} has no {} variant", row.of.kernel, name_of(row.impl));
    require_few_configurations(++configurations);
    planned.configurations.push_back({row, nullptr, {}});
  }
};

}  // namespace

void require_few_configurations(std::size_t count) {
  if (count <= max_configurations) return;
  throw BadInput(
      "the plan has more than the limit of {} configurations; give fewer sizes, blocks "
      "or variants, or split the run",
      max_configurations);
}

bool PlannedCase::runs_on(Backend backend) const {
  return std::ranges::any_of(configurations, [backend](const auto& each) {
    return each.variant != nullptr && each.row.backend == backend;
  });
}

Plan make_plan(const std::vector<Selection>& selections, const PlatformChoice& platform,
               const DeviceInfo& device, std::uint64_t seed) {
  Plan plan;
  std::size_t configurations = 0;
  for (const auto& selection : selections) {
    const bool needs_gpu = selection.transfers || selection.memories != std::vector{Memory::device};
    if (needs_gpu && platform.backend == Backend::host) {
      throw Error(ExitCode::no_device, "{} needs an NVIDIA GPU, and this run is on the CPU",
                  selection.transfers ? "--transfers" : "--memory");
    }
    Planner planner{selection, platform, device, seed, plan, configurations};
    for (const auto* workload : selection.kernels) planner.add_workload(*workload);
  }
  return plan;
}

BoundProblem bind_problem(const PlannedCase& planned, std::vector<void*> addresses) {
  const InProblemCode watch;
  Setup setup(planned.instance, std::move(addresses));
  return planned.workload->bind.at(static_cast<std::size_t>(planned.of.type))(setup);
}

}  // namespace study
