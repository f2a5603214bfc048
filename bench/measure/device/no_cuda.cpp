// Takes the place of the CUDA device in a build without nvcc.
#include "bench/base/error.hpp"
#include "bench/measure/device/device.hpp"

namespace study {

std::string why_no_gpu() { return "this program was built without nvcc"; }

int gpu_count() { return 0; }

std::unique_ptr<Device> open_gpu(int /*index*/) { throw Error(ExitCode::no_device, why_no_gpu()); }

}  // namespace study
