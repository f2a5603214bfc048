// What faults-kokkos and faults-cuda share: the list of faults, the command line and the timer.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

struct Fault {
  const char* name;
  const char* finding;  // What `study trace` should say of the bad run, or "healthy".
  const char* description;
  void (*run)(bool bad);
};
using Faults = std::vector<Fault>;

// Each model defines these, in its files of the same names.
Faults memory_faults();
Faults threads_faults();
Faults math_faults();
Faults host_faults();
void wait_for_device();

template <class Step>
void time_loop(int steps, Step step) {
  step();  // The warm-up.
  wait_for_device();
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < steps; ++i) step();
  wait_for_device();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::printf("loop %.1f ms\n", time.count());
}

inline Faults all_faults() {
  Faults all;
  for (const Faults& theme : {memory_faults(), threads_faults(), math_faults(), host_faults()})
    all.insert(all.end(), theme.begin(), theme.end());
  return all;
}

[[noreturn]] inline void list_and_exit(int status) {
  for (const Fault& fault : all_faults())
    std::printf("%s\t%s\t%s\n", fault.name, fault.finding, fault.description);
  std::exit(status);
}

[[noreturn]] inline void refuse(const char* program, const std::string& cause) {
  static_cast<void>(
      std::fprintf(stderr, "%s: %s\nUsage: %s FAULT bad|good\n", program, cause.c_str(), program));
  list_and_exit(2);
}

struct Choice {
  Fault fault;
  bool bad;
};

inline Choice parse_arguments(const char* program, int argc, char** argv) {
  if (argc < 2) list_and_exit(0);
  if (argc != 3) refuse(program, "expected two arguments");
  const std::string name = argv[1];
  const std::string version = argv[2];
  if (version != "bad" && version != "good")
    refuse(program, "expected bad or good, not '" + version + "'");
  for (const Fault& fault : all_faults())
    if (name == fault.name) return {fault, version == "bad"};
  refuse(program, "unknown fault '" + name + "'");
}
