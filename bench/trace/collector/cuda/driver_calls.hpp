// Watches the driver calls that give the GPU work, wait for it or allocate. The runtime makes its
// calls through them too.
#pragma once

#include <cupti.h>

namespace study {

// A run that is only timed sees nothing but the launches.
CUptiResult watch_driver_calls(bool records);

}  // namespace study
