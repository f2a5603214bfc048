#pragma once

#include "bench/measure/device/device.hpp"

namespace study {

// Fills in the context's bandwidth ceilings and its time for an empty launch.
void measure_ceilings(Device& device, Context& context);

}  // namespace study
