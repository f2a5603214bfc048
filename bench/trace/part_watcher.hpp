// Looks at a traced run's parts while it goes on.
#pragma once

#include <chrono>

#include "bench/trace/collection.hpp"
#include "bench/trace/loop/phases.hpp"

namespace study {

class PartWatcher {
 public:
  using Receiver = std::function<void(const std::vector<ProcessPart>&, RunClock)>;

  PartWatcher(const Collection& collection, Receiver receive)
      : collection_(collection), receive_(std::move(receive)) {}

  // It gathers often at first and then ever more rarely, and takes a twentieth of a core at most.
  void look() try {
    using namespace std::chrono_literals;
    collection_.restore();
    const auto before = Clock::now();
    if (before < next_) return;
    if (!collection_.has_parts()) return;
    latest_.clear();
    latest_ = collection_.gather_so_far();
    if (latest_.empty()) return;
    const std::chrono::nanoseconds elapsed = before - start_;
    const std::chrono::nanoseconds start = start_.time_since_epoch();
    receive_(latest_, {static_cast<Nanoseconds>(start.count()), microseconds(elapsed.count())});
    const auto now = Clock::now();
    next_ = now + std::max<std::chrono::nanoseconds>(
                      std::min<std::chrono::nanoseconds>(elapsed / 10, 30s), 20 * (now - before));
  } catch (const std::exception&) {
    // The program may be removing the folder. The last save says what is wrong, if anything is.
    next_ = Clock::now() + std::chrono::seconds(1);
  }

  // A script may also clear the folder when the program is done.
  std::vector<ProcessPart> last_parts() && {
    if (!collection_.has_parts()) return std::move(latest_);
    latest_.clear();
    return collection_.gather();
  }

 private:
  using Clock = std::chrono::system_clock;

  const Collection& collection_;
  Receiver receive_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_;
  std::vector<ProcessPart> latest_;
};

}  // namespace study
