// The two forms of the solver's loop. Each model brings the kernels that they call.
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>

#include "common/algorithms/strided_sum.hpp"
#include "common/csr.hpp"

namespace study {

// A x = b, from x = 0, until the residual's norm has fallen by `reduction`.
template <class T>
struct LinearSystem {
  static constexpr double reduction = sizeof(T) == 8 ? 1e-8 : 1e-4;
  static constexpr int most_iterations = 10000;

  Csr<T> a;
  const T* b;
  T* x;
  T* r;  // the residual
  T* p;  // the search direction
  T* q;  // A p
  bool is_users_matrix;

  // Whether the squared residual is still above the goal. Throws if the solve does not converge.
  bool should_continue(int iteration, T squared, T goal) const {
    if (squared <= goal) return false;
    if (std::isfinite(squared) && iteration < most_iterations) return true;
    const std::string cause = "no convergence after " + std::to_string(iteration) + " iterations";
    if (is_users_matrix)
      throw Unsupported(cause + ": the matrix is not definite, or needs a preconditioner");
    throw std::runtime_error(cause);
  }

  STUDY_HOST_DEVICE static T goal_for(T first_squared) {
    return static_cast<T>(first_squared * reduction * reduction);
  }

  STUDY_HOST_DEVICE void start(Index i) const {
    x[i] = 0;
    r[i] = p[i] = b[i];
  }
};

// The same system in one model's arrays.
template <class Model, class T>
struct SystemArrays {
  CsrArrays<Model, T> a;
  ArrayOf<Model, const T*> b;
  ArrayOf<Model, T*> x, r, p, q;

  explicit SystemArrays(const LinearSystem<T>& s)
      : a(s.a), b(s.b, a.rows), x(s.x, a.rows), r(s.r, a.rows), p(s.p, a.rows), q(s.q, a.rows) {}

  STUDY_HOST_DEVICE void start(Index i) const {
    x(i) = 0;
    r(i) = p(i) = b(i);
  }
};

// As a first port has it: a kernel for each operation, and every dot product returned to the host.
// Operations has start(), multiply(), dot(u, v), and axpby(alpha, u, beta, v) for v = alpha u +
// beta v.
template <class T, class Operations>
void solve_step_by_step(const LinearSystem<T>& s, const Operations& run) {
  run.start();
  T squared = run.dot(s.r, s.r);
  const T goal = s.goal_for(squared);
  for (int iteration = 0; s.should_continue(iteration, squared, goal); ++iteration) {
    run.multiply();
    const T alpha = squared / run.dot(s.p, s.q);
    run.axpby(alpha, s.p, T{1}, s.x);
    run.axpby(-alpha, s.q, T{1}, s.r);
    const T next = run.dot(s.r, s.r);
    run.axpby(T{1}, s.r, next / squared, s.p);
    squared = next;
  }
}

// What the fused iteration's kernels have in common. Those that sum return one thread's partial
// sum. Their scalars stay on the device, and they do nothing once the goal is met, so the host need
// only check the residual every few iterations.
template <class Model, class T>
struct FusedIteration {
  SystemArrays<Model, T> s;
  ArrayOf<Model, T> squared;
  ArrayOf<Model, T> next_squared;
  ArrayOf<Model, T> curvature;  // p . A p
  ArrayOf<Model, T> goal;

  FusedIteration(const LinearSystem<T>& system, const Launch& launch)
      : FusedIteration(system, launch.workspace<T>(4)) {}
  FusedIteration(const LinearSystem<T>& system, T* scalars)
      : s(system),
        squared(scalars),
        next_squared(scalars + 1),
        curvature(scalars + 2),
        goal(scalars + 3) {}

  Index items() const { return s.a.rows; }
  STUDY_HOST_DEVICE bool done() const { return squared() <= goal(); }
};

template <class Model, class T>
struct StartAndSum : FusedIteration<Model, T> {
  STUDY_HOST_DEVICE T operator()(Index thread, Index threads) const {
    const auto& system = this->s;
    T sum = 0;
    for_own_items(system.a.rows, thread, threads, [&](Index i) {
      system.start(i);
      sum += system.b(i) * system.b(i);
    });
    return sum;
  }
};

template <class Model, class T>
struct MultiplyAndSum : FusedIteration<Model, T> {
  STUDY_HOST_DEVICE T operator()(Index thread, Index threads) const {
    const auto& system = this->s;
    T sum = 0;
    if (this->done()) return sum;
    for_own_items(system.a.rows, thread, threads, [&](Index i) {
      const T product = system.a.row_times(i, system.p);
      sum += system.p(i) * product;
      system.q(i) = product;
    });
    return sum;
  }
};

template <class Model, class T>
struct UpdateResidualAndSum : FusedIteration<Model, T> {
  STUDY_HOST_DEVICE T operator()(Index thread, Index threads) const {
    const auto& system = this->s;
    T sum = 0;
    if (this->done()) return sum;
    const T alpha = this->squared() / this->curvature();
    for_own_items(system.a.rows, thread, threads, [&](Index i) {
      const T residual = system.r(i) -= alpha * system.q(i);
      sum += residual * residual;
    });
    return sum;
  }
};

// Updates one row of x and of p. Doing both in one kernel saves a read of p.
template <class Model, class T>
struct Advance : FusedIteration<Model, T> {
  STUDY_HOST_DEVICE void operator()(Index i) const {
    const auto& system = this->s;
    if (this->done()) return;
    const T alpha = this->squared() / this->curvature();
    const T beta = this->next_squared() / this->squared();
    const T direction = system.p(i);
    const T residual = system.r(i);
    system.x(i) += alpha * direction;
    system.p(i) = residual + beta * direction;
  }
};

// Each thread walks its own row, so the matrix product depends on hits in the L1 cache. Fewer
// threads on a multiprocessor evict fewer of each other's lines.
constexpr int fused_resident_threads = 1536;

// It is even, so that the two squares change places in pairs, and a graph can replay the launches.
constexpr int iterations_between_checks = 8;

// Launchers has sum(partial_sum, result) and for_each(body).
template <class Model, class T, class Launchers>
void queue_iterations(FusedIteration<Model, T> step, const Launchers& queue) {
  for (int i = 0; i < iterations_between_checks; ++i) {
    queue.sum(MultiplyAndSum<Model, T>{step}, step.curvature);
    queue.sum(UpdateResidualAndSum<Model, T>{step}, step.next_squared);
    queue.for_each(Advance<Model, T>{step});
    std::swap(step.squared, step.next_squared);
  }
}

// `iterate` does what queue_iterations does. Launchers also has fetch(scalar) and
// store(scalar, value).
template <class Model, class T, class Launchers>
Work solve_fused(const LinearSystem<T>& s, const FusedIteration<Model, T>& step,
                 const Launchers& queue, const Work& iterate) {
  return [=] {
    queue.sum(StartAndSum<Model, T>{step}, step.squared);
    T squared = queue.fetch(step.squared);
    const T goal = s.goal_for(squared);
    queue.store(step.goal, goal);
    for (int iteration = 0; s.should_continue(iteration, squared, goal);
         iteration += iterations_between_checks) {
      iterate();
      squared = queue.fetch(step.squared);
    }
  };
}

}  // namespace study
