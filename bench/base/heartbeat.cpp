#include "bench/base/heartbeat.hpp"

#include <sys/mman.h>

#include <new>

namespace study {

Heartbeat& heartbeat() {
  static Heartbeat* const shared = [] {
    void* page =
        mmap(nullptr, sizeof(Heartbeat), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw std::bad_alloc();
    return new (page) Heartbeat;
  }();
  return *shared;
}

}  // namespace study
