#include "bench/trace/gpu_events.hpp"

namespace study {

std::string start_gpu_events() { return "this build has no CUPTI"; }

std::vector<GpuEvent> take_gpu_events() { return {}; }

}  // namespace study
