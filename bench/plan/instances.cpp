#include "bench/plan/instances.hpp"

#include <algorithm>
#include <utility>

#include "bench/base/error.hpp"
#include "bench/base/heartbeat.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"
#include "bench/plan/matrix_market.hpp"
#include "bench/plan/plan.hpp"

namespace study {

Instances::Instances(const Selection& selection, Backend backend, std::uint64_t seed)
    : selection_(selection), backend_(backend), seed_(seed) {
  Names valid;
  Names declared;
  for (const auto* workload : selection.kernels) {
    for (const auto& input : workload->inputs) add_once(valid, input);
    for (const Parameter& parameter : workload->parameters) add_once(declared, parameter.name);
  }
  for (const auto& input : selection.inputs)
    inputs_.push_back(valid[find_name("input", input, valid)]);
  for (const auto& [name, values] : selection.params) {
    if (declared.empty())
      throw BadInput("--param {}: no workload of this run has a parameter", name);
    for (const Index value : values)
      add_once(params_[declared[find_name("parameter", name, declared)]], value);
  }

  if (selection.matrix_path.empty()) return;
  const auto takers = std::ranges::count_if(selection.kernels, &Workload::takes_matrix);
  if (takers == 0) throw BadInput("--matrix is for spmv and cg, and --kernel names neither");
  const bool names_a_problem =
      selection.sizing != Sizing::given || !selection.sizes.empty() || !inputs_.empty();
  if (takers == std::ssize(selection.kernels) && names_a_problem) {
    throw BadInput("--matrix sets the size and the input; leave out --size and --input");
  }
  matrix_ = std::make_shared<const SparseMatrix>(read_matrix_market(selection.matrix_path));
  matrix_hash_ = content_hash(*matrix_);
}

std::vector<Instance> Instances::of(const RegisteredWorkload& workload) const {
  std::vector<Instance> instances;
  if (matrix_ && workload.takes_matrix) {
    instances = {
        {{matrix_->rows, matrix_->columns}, selection_.steps, seed_, matrix_->name, matrix_}};
  } else {
    for (const Extents& size : sizes_of(workload)) {
      for (const auto& input : inputs_of(workload))
        instances.push_back({size, selection_.steps, seed_, input});
    }
  }
  for (const auto& [name, summary, defaults] : workload.parameters) {
    const auto& values = params_.contains(name) ? params_.at(name) : defaults;
    require_few_configurations(instances.size() * values.size());
    for (Instance& instance : std::exchange(instances, {})) {
      for (const Index value : values) {
        instance.params[name] = value;
        instances.push_back(instance);
      }
    }
  }
  return instances;
}

std::vector<Type> Instances::types_of(const RegisteredWorkload& workload) const {
  if (!selection_.types.empty()) return selection_.types;
  return selection_.sizing == Sizing::survey ? survey_types(workload) : workload.types;
}

std::vector<Extents> Instances::sizes_of(const RegisteredWorkload& workload) const {
  const auto& usual = backend_ == Backend::cuda ? workload.gpu_sizes : workload.host_sizes;
  if (selection_.sizing == Sizing::survey) return survey_sizes(workload, usual, seed_);
  if (selection_.sizing == Sizing::beyond_cache) return {std::ranges::max(usual, {}, points_in)};
  if (selection_.sizes.empty()) return usual;
  const std::size_t rank = split(workload.size_format, "x").size();
  std::vector<Extents> sizes;
  for (Extents size : selection_.sizes) {
    if (size.size() == 1) size.assign(rank, Index{size[0]});
    if (size.size() != rank) {
      throw BadInput("--size {} does not suit {}, which takes {}", size_text(size), workload.name,
                     workload.size_format);
    }
    // Leaves room for padding and for a few dozen entries an element, within 63 bits.
    if (points_in(size) > 0x1p52)
      throw BadInput(
          "--size {} overflows: it needs more than 2^52 elements, and no machine has that "
          "much memory free",
          size_text(size));
    add_once(sizes, size);
  }
  return sizes;
}

// A workload that has none of the named inputs keeps all of its own.
Names Instances::inputs_of(const Workload& workload) const {
  if (workload.inputs.empty()) return {""};
  const Names named = all_where(workload.inputs, [&](auto& one) { return contains(inputs_, one); });
  return named.empty() ? workload.inputs : named;
}

std::optional<Setup> declared(const RegisteredWorkload& workload, Type type,
                              const Instance& instance) {
  try {
    const InProblemCode watch;
    Setup setup(instance);
    workload.bind.at(static_cast<std::size_t>(type))(setup);
    return setup;
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

double footprint_bytes(const std::vector<BufferSpec>& buffers) {
  double bytes = 0;
  for (const BufferSpec& buffer : buffers) bytes += buffer.size_in_bytes();
  return bytes;
}

}  // namespace study
