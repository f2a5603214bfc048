// A CUDA program that launches from a second thread, or resets its GPU, as its argument says.
#include <atomic>
#include <string>
#include <thread>

__global__ void before() {}
__global__ void after() {}
__global__ void seldom() {}
__global__ void often() {}

namespace {

void reset_midway() {
  for (int i = 0; i < 100; ++i) before<<<1, 32>>>();
  cudaDeviceReset();
  for (int i = 0; i < 50; ++i) after<<<1, 32>>>();
  cudaDeviceReset();
}

// More launches than the collector remembers come between the second thread's and its end.
void launch_from_two_threads() {
  std::atomic<int> stage = 0;
  std::thread second([&] {
    for (int i = 0; i < 10; ++i) seldom<<<1, 32>>>();
    stage = 1;
    while (stage != 2) std::this_thread::yield();
  });
  while (stage != 1) std::this_thread::yield();
  for (int i = 0; i < 300000; ++i) often<<<1, 32>>>();
  cudaDeviceSynchronize();
  stage = 2;
  second.join();
}

}  // namespace

int main(int argc, char** argv) {
  (argc > 1 && std::string(argv[1]) == "reset" ? reset_midway : launch_from_two_threads)();
}
