#include "bench/analysis/rules/rules.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {

Found above_ceiling(const Row& row, const Context& context) {
  // A kernel that reads more than it writes rightly beats a copy by a few percent.
  constexpr double most_share = 1.08;
  const double share = ceiling_share(row, context).value_or(0);
  if (share <= most_share) return {};
  return Finding{.symptom = Symptom::above_ceiling,
                 .figures = {{"ceiling_share", share}},
                 .remedy = {row.fuses_steps ? Mend::compare_times : Mend::usual},
                 .reasons = {name_of(row.ceiling)}};
}

}  // namespace study
