// Turns a selection into the list of everything that will run. Allocates nothing.
#pragma once

#include <vector>

#include "bench/plan/platform_choice.hpp"

namespace study {

constexpr std::size_t max_configurations = 10000;
// Throws BadInput above that.
void require_few_configurations(std::size_t count);

struct Configuration {
  Row row;
  const RegisteredVariant* variant;  // null when the row is skipped; its reason says why
  Block launch_block;
};

struct PlannedCase {
  Case of;
  const RegisteredWorkload* workload;
  Instance instance;
  bool transfers;
  std::vector<BufferSpec> buffers;
  std::vector<Configuration> configurations;

  bool runs_on(Backend backend) const;
};

using Plan = std::vector<PlannedCase>;

// Throws BadInput for a selection that names nothing, or too much.
Plan make_plan(const std::vector<Selection>& selections, const PlatformChoice& platform,
               const DeviceInfo& device, std::uint64_t seed);

// The problem on the given buffers, in the order in which it declares them.
BoundProblem bind_problem(const PlannedCase& planned, std::vector<void*> addresses);

// Throws BadInput for a mistake that would otherwise cost the workload a ratio without a word.
void check_registration(const RegisteredWorkload& workload);

// Equal for two runs exactly when they measure the same rows on the same inputs in the same way,
// however their options were spelled.
std::string fingerprint(const Plan& plan, const Settings& settings);

// Of its shape and entries, so neither the file's name nor how it was written or packed counts.
// Results files hold it, so it must stay the same from release to release.
std::string content_hash(const SparseMatrix& matrix);

}  // namespace study
