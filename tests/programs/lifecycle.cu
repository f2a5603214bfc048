// A CUDA program that does one awkward thing, which its argument names.
#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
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

// As a second driver in the process does.
void start_the_tracer_again() {
  before<<<1, 32>>>();
  void* tracer = dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
  reinterpret_cast<int (*)()>(dlsym(tracer, "InitializeInjection"))();
  after<<<1, 32>>>();
  cudaDeviceSynchronize();
}

}  // namespace

int main(int argc, char** argv) {
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "reset") reset_midway();
  if (mode == "threads") launch_from_two_threads();
  if (mode == "twice") start_the_tracer_again();
}
