// What experiments share: looking up rows, and wording and tabulating them.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bench/render/notes.hpp"

namespace study {

// An unset field matches any row.
struct Query {
  std::optional<Impl> impl{};
  std::optional<std::string> variant{};
  std::optional<Memory> memory{};
  std::optional<Timer> timer{};
  std::optional<Extents> size{};
  std::optional<int> steps{};

  bool matches(const Row& row) const;
};

Rows select(const Rows& rows, const Query& query);

// The names of one algorithm in each model.
struct Twins {
  std::string native;
  std::string kokkos;

  const std::string& operator[](Impl impl) const { return impl == Impl::native ? native : kokkos; }
};

// Collects a conclusion. A sentence whose rows were not timed is left out, and the gap is named.
class Findings {
 public:
  Findings(Rows rows, const Context& context) : rows_(std::move(rows)), context_(context) {}

  const Context& context() const { return context_; }

  // These two are for use inside a sentence, and abandon it if nothing timed matches.
  Rows timed(const Query& query) const;
  const Row& row(const Query& query) const { return *timed(query).front(); }

  // An empty sentence adds nothing.
  void add(const std::function<std::string()>& sentence);
  // One sentence for native and one for Kokkos, each headed by its name.
  void add_for_each_model(const std::function<std::string(Impl)>& sentence);

  Names sentences() const;

 private:
  Rows rows_;
  const Context& context_;
  Names sentences_;
  bool has_gaps_ = false;
};

double time_ratio(const Row& top, const Row& bottom);

// A table of times: line_of(row) and column_of(row) say where each row goes.
Table pivot(const Rows& rows, const Notes& notes, const std::string& corner,
            const std::function<std::string(const Row&)>& line_of,
            const std::function<std::string(const Row&)>& column_of);

std::string model_name(const Row& row);
std::string size_name(const Row& row);
std::string variant_name(const Row& row);  // with its model

}  // namespace study
