#include "bench/analysis/steadiness.hpp"

#include <algorithm>
#include <optional>

#include "bench/analysis/diagnoses.hpp"
#include "bench/base/text.hpp"
#include "bench/results/rates.hpp"

namespace study {
namespace {

using Sign = std::optional<std::string>;

// Short launches and migrating pages are noisy on a sound GPU too.
bool should_be_steady(const Row& row) {
  if (!row.timed() || row.backend != Backend::cuda || row.of.memory != Memory::device) return false;
  return median_us(row) > 100 * static_cast<double>(std::max<Index>(launch_count(row), 1));
}

Sign widespread_noise(const Results& results) {
  int judged = 0;
  int noisy = 0;
  for (const Row& row : results.rows) {
    if (!should_be_steady(row)) continue;
    ++judged;
    if (is_noisy(row)) ++noisy;
  }
  if (noisy < 3 || noisy * 5 < judged) return {};
  return fmt::format("{} of {} long-running rows are noisy", noisy, judged);
}

Sign uneven_ceilings(const Context& context) {
  if (context.backend != Backend::cuda) return {};
  for (const Part& part : context.all_parts()) {
    const auto [lowest, highest] = std::ranges::minmax(part.ceilings_gbps);
    if (lowest > 0 && lowest < highest / 2)
      return fmt::format("its ceilings range from {} to {} GB/s", rounded(lowest),
                         rounded(highest));
  }
  return {};
}

}  // namespace

Names signs_of_an_unsteady_gpu(const Results& results) {
  Names signs;
  for (const Sign& sign : {widespread_noise(results), uneven_ceilings(results.context)}) {
    if (sign) signs.push_back(*sign);
  }
  return signs;
}

}  // namespace study
