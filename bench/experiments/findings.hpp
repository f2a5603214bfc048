// What experiments share: looking up rows, and wording and tabulating them.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bench/experiments/experiment.hpp"

namespace study {

// An unset field matches any row.
struct Query {
  std::optional<Impl> impl{};
  std::optional<std::string> variant{};
  std::optional<Memory> memory{};
  std::optional<Timer> timer{};
  std::optional<int> steps{};
};

Rows select(const Rows& rows, const Query& query);

// The names of one algorithm in each model.
struct Twins {
  std::string native;
  std::string kokkos;

  const std::string& operator[](Impl impl) const { return impl == Impl::native ? native : kokkos; }
};

struct NotTimed {};

// The rows that a conclusion is drawn from.
struct Findings {
  Rows rows;
  const Context& context;
  const std::vector<Compilation>& compilations;

  // These throw NotTimed, which abandons the sentence, unless rows match and all were timed.
  Rows timed(const Query& query) const;
  const Row& row(const Query& query) const { return *timed(query).front(); }
};

double time_ratio(const Row& top, const Row& bottom);

// A table of times: line_of(row) and column_of(row) say where each row goes.
Table pivot(const Rows& rows, const Notes& notes, const std::string& corner,
            const std::function<std::string(const Row&)>& line_of,
            const std::function<std::string(const Row&)>& column_of);

std::string size_name(const Row& row);

}  // namespace study
