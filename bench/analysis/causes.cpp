#include "bench/analysis/causes.hpp"
namespace study {
std::optional<FoundCause> cause_between(const Row&, const Row&, const Context&) { return {}; }
}  // namespace study
