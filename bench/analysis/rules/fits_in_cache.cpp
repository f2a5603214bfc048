#include "bench/analysis/rules/rules.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {

Found fits_in_cache_row(const Row& row, const Context& context) {
  if (!fits_in_cache(row, context)) return {};
  const bool on_gpu = row.backend == Backend::cuda;
  return Finding{Symptom::fits_in_cache,
                 {{"footprint_bytes", row.footprint_bytes},
                  {"cache_bytes", (on_gpu ? context.device : context.cpu).cache_bytes},
                  {"on_gpu", on_gpu}}};
}

}  // namespace study
