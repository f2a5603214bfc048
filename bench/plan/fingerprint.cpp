#include <bit>

#include "bench/base/text.hpp"
#include "bench/plan/plan.hpp"

namespace study {
namespace {

struct Hash {
  std::uint64_t state = 1;

  void add(const auto& values) {
    for (const auto value : values)
      state = scramble(state + std::bit_cast<std::uint64_t>(static_cast<double>(value)));
    state = scramble(state + 1);
  }
  std::string text() const { return fmt::format("{:016x}", state); }
};

}  // namespace

std::string fingerprint(const Plan& plan, const Settings& settings) {
  Hash hash;
  hash.add(fmt::format("{} {} {:g} {} {:d}", settings.rounds, settings.seed,
                       settings.margin_percent, settings.guard_bytes, settings.verify_only));
  for (const auto& planned : plan) {
    hash.add(fmt::format("{}{:d}", case_text(planned.of), planned.transfers));
    for (const auto& configuration : planned.configurations)
      hash.add(row_text(configuration.row) + configuration.row.matrix_hash);
  }
  return hash.text();
}

std::string content_hash(const SparseMatrix& matrix) {
  Hash hash;
  hash.add(Extents{matrix.rows, matrix.columns});
  hash.add(matrix.offsets);
  hash.add(matrix.indices);
  hash.add(matrix.values);
  return hash.text();
}

}  // namespace study
