// faults-cuda FAULT bad|good: a time loop with one common fault, or with its mend.
#include "common.hpp"

void wait_for_device() {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}

int main(int argc, char** argv) {
  const auto [fault, bad] = parse_arguments("faults-cuda", argc, argv);
  fault.run(bad);
}
