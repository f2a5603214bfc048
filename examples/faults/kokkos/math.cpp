// Faults in a kernel's arithmetic.
#include "common.hpp"

using Kokkos::parallel_for, Kokkos::View;

namespace {

// The literals have no `f`, so each line converts its floats to double, and its result back.
void literals(bool bad) {
  const int n = 1 << 24, substeps = 32;
  const View<float*> voltage("voltage", n), recovery("recovery", n);
  randomize(voltage, -1, 1);
  randomize(recovery, 0, 1);
  time_loop(80, [&] {
    if (bad) {
      parallel_for(
          "excite", n, KOKKOS_LAMBDA(int i) {
            float v = voltage(i), w = recovery(i);
            for (int s = 0; s < substeps; ++s) {
              v += 0.01 * (v - 0.33 * v * v * v - w + 0.5);
              w += 0.001 * (v - 0.8 * w + 0.7);
            }
            voltage(i) = v;
            recovery(i) = w;
          });
    } else {
      parallel_for(
          "excite", n, KOKKOS_LAMBDA(int i) {
            float v = voltage(i), w = recovery(i);
            for (int s = 0; s < substeps; ++s) {
              v += 0.01f * (v - 0.33f * v * v * v - w + 0.5f);
              w += 0.001f * (v - 0.8f * w + 0.7f);
            }
            voltage(i) = v;
            recovery(i) = w;
          });
    }
  });
}

// `pow` of a float and an int is the general power in double. The mend multiplies.
void integer_power(bool bad) {
  const int n = 1 << 25;
  const View<float*> density("density", n), stiffness("stiffness", n), pressure("pressure", n),
      sound_speed("sound speed", n);
  randomize(density, 0.95, 1.05);
  randomize(stiffness, 300, 310);
  time_loop(80, [&] {
    if (bad) {
      parallel_for(
          "equation_of_state", n, KOKKOS_LAMBDA(int i) {
            const float rho = density(i);
            pressure(i) = stiffness(i) * (Kokkos::pow(rho, 7) - 1);
            sound_speed(i) = 1480 * Kokkos::pow(rho, 3);
          });
    } else {
      parallel_for(
          "equation_of_state", n, KOKKOS_LAMBDA(int i) {
            const float rho = density(i), cube = rho * rho * rho;
            pressure(i) = stiffness(i) * (cube * cube * rho - 1);
            sound_speed(i) = 1480 * cube;
          });
    }
  });
}

// Healthy: the data are doubles, and the kernel is bound by the f64 arithmetic that they need.
void f64_bound(bool /*bad*/) {
  const int n = 1 << 22, substeps = 512;
  const double dt = 1e-3;
  const View<double*> position("position", n), velocity("velocity", n);
  randomize(position, 0.5, 1);
  randomize(velocity, -1, 1);
  time_loop(80, [&] {
    parallel_for(
        "oscillate", n, KOKKOS_LAMBDA(int i) {
          double x = position(i), v = velocity(i);
          for (int s = 0; s < substeps; ++s) {
            v -= dt * x * (1 + x * x);
            x += dt * v;
          }
          position(i) = x;
          velocity(i) = v;
        });
  });
}

}  // namespace

Faults math_faults() {
  return {
      {"literals", "slow-math", "f64 literals in an f32 kernel", literals},
      {"integer-power", "slow-math", "pow with whole exponents in an f32 kernel", integer_power},
      {"f64-bound", "healthy", "a kernel bound by f64 arithmetic", f64_bound},
  };
}
