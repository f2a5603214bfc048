// Divides a processor's time into kernels, transfers and idleness, counting each moment once.
#pragma once

#include <algorithm>
#include <utility>

#include "bench/trace/collector/ledger.hpp"

namespace study {

class BusyClock {
 public:
  // Takes spans in the order of their starts. Returns the pause before this one, which is 0 until
  // the user's first kernel has run.
  Nanoseconds add(Nanoseconds start, Nanoseconds end, bool is_user_kernel) {
    const Nanoseconds pause = has_begun_ && start > busy_until_ ? start - busy_until_ : 0;
    const Nanoseconds from = std::max(start, busy_until_);
    busy_until_ = std::max(end, from);
    (is_user_kernel ? activity_.kernel_us : activity_.transfer_us) +=
        microseconds(busy_until_ - from);
    // A pause is idleness only if another kernel comes. Otherwise the program is ending.
    paused_ += pause;
    if (is_user_kernel) activity_.idle_us += microseconds(std::exchange(paused_, 0));
    has_begun_ |= is_user_kernel;
    return pause;
  }

  const Activity& activity() const { return activity_; }

 private:
  Activity activity_;
  Nanoseconds busy_until_ = 0;
  Nanoseconds paused_ = 0;
  bool has_begun_ = false;
};

}  // namespace study
