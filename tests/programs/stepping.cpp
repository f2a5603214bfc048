// A Kokkos program with a set-up and a time loop, whose kernels take the times that it is told.
#include <Kokkos_Core.hpp>
#include <Kokkos_Profiling_ProfileSection.hpp>

#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace stepping {

void run_for(const std::string& label, long microseconds) {
  const Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace> once(0, 1);
  Kokkos::parallel_for(label, once, [=](int) {
    if (microseconds > 0) usleep(microseconds);
  });
}

void set_up(std::map<std::string, long>& given) {
  usleep(given["setup_us"]);
  Kokkos::Profiling::ProfilingSection section("setup");
  section.start();
  for (long table = 0; table < given["tables"]; ++table) {
    const Kokkos::View<double*, Kokkos::HostSpace> copy("table", 1 << 20);
    run_for("load", 0);
  }
  section.stop();
}

// The library that EXCHANGE names holds the calls of MPI, so that this program needs none to build.
void (*load_exchange())() {
  const char* path = std::getenv("EXCHANGE");
  if (path == nullptr) return [] {};
  return reinterpret_cast<void (*)()>(dlsym(dlopen(path, RTLD_LAZY), "exchange"));
}

}  // namespace stepping

// Each argument is NAME=NUMBER, and a name that is left out is 0.
int main(int argc, char** argv) {
  const auto exchange = stepping::load_exchange();
  const Kokkos::ScopeGuard kokkos;
  std::map<std::string, long> given;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc))
    given[argument.substr(0, argument.find('='))] =
        std::stol(argument.substr(argument.find('=') + 1));
  stepping::set_up(given);
  for (long step = 1; step <= given["steps"]; ++step) {
    Kokkos::Profiling::pushRegion("step " + std::to_string(step));
    stepping::run_for("app::Flux/app::TagFaces<3, 0>", given["kernel_us"]);
    exchange();
    stepping::run_for("update", 0);
    Kokkos::Profiling::pushRegion("diagnostics");
    if (given["host_us"] > 0) usleep(given["host_us"]);
    Kokkos::Profiling::popRegion();
    Kokkos::Profiling::popRegion();
    if (given["print"] > 0) std::printf("step %ld\n", step);
  }
}
