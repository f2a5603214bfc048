// Conjugate gradients on a 3-D Poisson problem in compressed rows, without a preconditioner.
#pragma once

#include <array>
#include <sstream>

#include "common/advice.hpp"
#include "common/algorithms/conjugate_gradient.hpp"
#include "common/registry.hpp"

namespace study {

template <class T>
struct ConjugateGradient {
  using Value = T;

  static Workload describe() {
    return {
        .name = "cg",
        .title = "conjugate gradients",
        .summary =
            "a whole conjugate-gradient solve: spmv, dots and updates as an application joins them",
        .size_format = "WIDTHxHEIGHTxDEPTH",
        .gpu_sizes = {{32, 32, 32}, {160, 160, 160}},
        .host_sizes = {{16, 16, 16}},
        .types = {Type::f64},
        .takes_matrix = true,
        .ceiling = Ceiling::none,
        .rules = {{advice::reduce_in_teams, "range", "team"}}};
  }

  LinearSystem<T> system;

  explicit ConjugateGradient(Setup& setup) : system(declare(setup)) {}

  // The `host` variant. No reference is needed, since the residual shows whether x is right.
  template <class Real>
  void solve() const {
    solve_step_by_step(system, HostOperations{system});
  }

 private:
  struct HostOperations {
    const LinearSystem<T>& s;

    void start() const {
      for_each_index(s.a.rows, [this](Index i) { s.start(i); });
    }
    void multiply() const {
      for_each_index(s.a.rows, [this](Index i) { s.q[i] = s.a.row_times(i, s.p); });
    }
    T dot(const T* u, const T* v) const {
      return sum_over<T>(s.a.rows, [=](Index i) { return u[i] * v[i]; });
    }
    void axpby(T alpha, const T* u, T beta, T* v) const {
      for_each_index(s.a.rows, [=](Index i) { v[i] = alpha * u[i] + beta * v[i]; });
    }
  };

  static LinearSystem<T> declare(Setup& setup) {
    if (setup.matrix && !setup.matrix->symmetric)
      throw Unsupported(setup.matrix->name + " is not symmetric, as cg needs");
    const MatrixRows rows = setup.matrix
                                ? stored_matrix(setup.matrix)
                                : poisson_matrix(setup.size[0], setup.size[1], setup.size[2]);
    const Csr<T> a(setup, rows);
    const auto right_side = setup.uniform(-1, 1);
    const auto vector = [&](const char* name) { return setup.output<T>(name, a.rows); };
    const LinearSystem<T> declared{a,
                                   setup.input<T>("b", a.rows, right_side),
                                   vector("x"),
                                   vector("r"),
                                   vector("p"),
                                   vector("q"),
                                   setup.matrix != nullptr};
    setup.expect_that<T>("x", [=](const T* x) { return residual_fault(rows, right_side, x); });
    setup.cost = {.bytes = a.bytes() + 2.0 * sizeof(T) * a.rows};
    return declared;
  }

  // The solver's own residual drifts from the true one by roundings of the size of |A| |x|.
  static std::string residual_fault(const MatrixRows& rows, const EntryValue& right_side,
                                    const T* x) {
    using Real = Wider<T>;
    std::vector<std::array<double, 2>> parts(rows.rows);
    rows.for_each([&](Index row, const std::vector<Entry>& entries) {
      Real residual = static_cast<T>(right_side(row));
      Real size = 0;
      for (const auto& [column, value] : entries) {
        const Real product = Real{static_cast<T>(value)} * x[column];
        residual -= product;
        size += std::abs(product);
      }
      parts[row] = {static_cast<double>(residual), static_cast<double>(size)};
    });
    const auto norm = [&](const auto& of) {
      return std::sqrt(sum_over<double>(rows.rows, [&](Index i) { return of(i) * of(i); }));
    };
    const double scale = norm(right_side);
    const double residual = norm([&](Index i) { return parts[i][0]; }) / scale;
    const double drift = 64 * roundoff<T> * norm([&](Index i) { return parts[i][1]; }) / scale;
    const double limit = 2 * LinearSystem<T>::reduction + std::min(0.1, drift);
    if (residual <= limit) return "";
    std::ostringstream fault;
    fault << "the true residual is " << residual << " of |b|, above the limit of " << limit;
    return fault.str();
  }
};

}  // namespace study
