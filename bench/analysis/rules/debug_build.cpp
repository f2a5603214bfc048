#include "bench/analysis/rules/rules.hpp"

namespace study {

Found debug_build(const Row& row, const Context& /*context*/) {
  return row.debug_build ? Found(Finding{Symptom::debug_build}) : std::nullopt;
}

}  // namespace study
