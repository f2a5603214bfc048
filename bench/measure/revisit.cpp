#include "bench/measure/revisit.hpp"

#include <optional>

namespace study {

void revisit_rows(const Plan& plan, const Platform& platform, const Settings& settings,
                  const std::function<bool(std::size_t)>& wanted,
                  const std::function<void(Trial&, std::size_t)>& visit) {
  std::size_t next = 0;
  for (const PlannedCase& planned : plan) {
    std::optional<Buffers> buffers;
    for (std::size_t position = 0; const Configuration& configuration : planned.configurations) {
      const std::size_t number = next++;
      if (configuration.variant != nullptr && wanted(number)) {
        if (!buffers)
          buffers.emplace(planned, make_inputs(planned), platform.main(), settings).reset();
        Row row = configuration.row;
        Trial trial(configuration, *buffers, row, position);
        if (trial.revisit()) trial.attempt([&] { visit(trial, number); });
      }
      ++position;
    }
  }
}

}  // namespace study
