// A Kokkos program for the tracer's tests, which does what its arguments say, in order.
#include <Kokkos_Core.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace scripted {

void launch(const std::string& label, long times) {
  for (long i = 0; i < times; ++i) Kokkos::parallel_for(label, 1, KOKKOS_LAMBDA(int){});
}

void launch_without_label() { Kokkos::parallel_for(1, KOKKOS_LAMBDA(int){}); }

void act(const std::string& verb, const std::string& word) {
  if (verb == "launch") launch(word, 3);
  if (verb == "many") launch("many", std::stol(word));
  if (verb == "unlabelled") launch_without_label();
  if (verb == "region") Kokkos::Profiling::pushRegion(word);
  for (long i = 0; verb == "labels" && i < std::stol(word); ++i)
    launch("<" + std::to_string(i) + ">", 1);
  Kokkos::fence();
  if (verb == "echo") std::cout << std::cin.rdbuf() << std::flush;
  if (verb == "complain") std::cerr << word << "\n";
  if (verb == "touch") std::ofstream(word) << getpid();
  if (verb == "sleep") usleep(std::stoi(word) * 1000);
  if (verb == "raise") static_cast<void>(std::raise(std::stoi(word)));
  if (verb == "vanish") _exit(0);
  if (verb == "fork" && fork() == 0) _exit(0);
  // The child does the rest of the arguments.
  if (verb == "hand_over" && fork() != 0) std::exit(wait(nullptr) > 0 ? 0 : 1);
  if (rusage usage{}; verb == "memory" && getrusage(RUSAGE_SELF, &usage) == 0)
    std::cout << usage.ru_maxrss << "\n";
}

}  // namespace scripted

// Each argument is VERB or VERB=WORD.
int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos;
  for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::string verb = argument.substr(0, argument.find('='));
    const std::string word = argument.substr(argument.find('=') + 1);
    if (verb == "exit") return std::stoi(word);
    scripted::act(verb, word);
  }
}
