// A user's bugs, as variants of the starter project's problem.
#include <study/kokkos.hpp>

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "examples/starter/problem.hpp"

namespace study::test {
namespace {

template <class T>
struct Update {
  const T* x;
  const T* y;
  T* z;
  bool aborts = false;

  KOKKOS_FUNCTION void operator()(Index i) const {
    if (aborts && i == 0) Kokkos::abort("the mesh is inside out");
    z[i] = 2 * x[i] + y[i];
  }
};

// The right kernel, after misbehave(size, calls so far).
template <class T, void (*misbehave)(Index, int)>
Work after(const Problem<T>& p, const Launch& /*launch*/) {
  return
      [n = p.n, calls = 0, right = range_for("faulty", p.n, Update<T>{p.x, p.y, p.z})]() mutable {
        misbehave(n, calls++);
        right();
      };
}

void segfault(Index /*n*/, int /*calls*/) { static_cast<void>(std::raise(SIGSEGV)); }
void leave(Index /*n*/, int /*calls*/) { std::_Exit(0); }
void chatter(Index /*n*/, int /*calls*/) { std::puts("debugging"); }

void crash_late(Index /*n*/, int calls) {
  if (calls == 6) std::abort();  // after verifying and calibrating
}

void hang(Index /*n*/, int /*calls*/) {
  while (true) sleep(1);
}

// Lets a test stop the run at a known place.
void stall(Index n, int /*calls*/) {
  const std::string signal = "stall-at-" + std::to_string(n);
  if (std::filesystem::exists(signal)) std::ofstream("stalled") << getpid();
  while (std::filesystem::exists(signal)) usleep(10'000);
}

// On a GPU every row runs once more at the end, under CUPTI, and that is no part of measuring it.
bool is_traced() {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (line.find("libcupti") != std::string::npos) return true;
  }
  return false;
}

void witness(Index n, int /*calls*/) {
  if (!is_traced()) std::ofstream("runs", std::ios::app) << n << ' ' << getpid() << '\n';
}

template <class T>
Work aborts(const Problem<T>& p, const Launch& /*launch*/) {
  return range_for("faulty.aborts", p.n, Update<T>{p.x, p.y, p.z, true});
}

template <class T>
Work wild_pointer(const Problem<T>& p, const Launch& /*launch*/) {
  return range_for("faulty.wild", p.n, Update<T>{p.x, p.y, nullptr});
}

template <void (*misbehave)(Index, int)>
Variants<Problem>::Entry entry(const char* name) {
  return {{.name = name, .on_request = true}, after<float, misbehave>, after<double, misbehave>};
}

const Variants<Problem> variants{
    Impl::kokkos,
    {entry<segfault>("segfault"),
     entry<leave>("exits"),
     entry<chatter>("prints"),
     entry<crash_late>("late"),
     entry<hang>("hangs"),
     entry<stall>("stalls"),
     entry<witness>("witness"),
     {{.name = "aborts", .on_request = true}, aborts<float>, aborts<double>},
     {{.name = "wild", .on_request = true}, wild_pointer<float>, wild_pointer<double>}}};

// This problem's reference crashes at size 13, and at size 7 it names no result.
template <class T>
struct Fragile {
  using Value = T;

  static Workload describe() {
    return {.name = "fragile", .gpu_sizes = {{8}}, .host_sizes = {{8}}};
  }

  Index n;
  T* zeros;

  explicit Fragile(Setup& setup) : n(setup.size[0]), zeros(setup.output<T>("zeros", n)) {
    if (n != 7) setup.expect("zeros", {});
  }

  template <class Real>
  void solve() const {
    if (n == 13) std::abort();
    std::fill_n(zeros, n, 0);
  }
};

template <class T>
Work zero(const Fragile<T>& p, const Launch& /*launch*/) {
  return [zeros = View<T*>(p.zeros, p.n)] { Kokkos::deep_copy(space(), zeros, 0); };
}

const Variants<Fragile> fragile_variants{Impl::kokkos,
                                         {{{.name = "zero"}, zero<float>, zero<double>}}};

}  // namespace
}  // namespace study::test
