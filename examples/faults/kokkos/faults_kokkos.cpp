// faults-kokkos FAULT bad|good: a time loop with one common fault, or with its mend.
#include "common.hpp"

void wait_for_device() { Kokkos::fence(); }

int main(int argc, char** argv) {
  const auto [fault, bad] = parse_arguments("faults-kokkos", argc, argv);
  const Kokkos::ScopeGuard kokkos;
  fault.run(bad);
}
