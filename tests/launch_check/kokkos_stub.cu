// The few functions that Kokkos's CUDA headers call in its runtime library, which a host Kokkos
// lacks. Every limit and every check of a policy is in the headers, and so is the real one.
#include <Kokkos_Core.hpp>

#include <array>
#include <cstdlib>
#include <stdexcept>

#define KOKKOS_IMPL_PUBLIC_INCLUDE
#include <impl/Kokkos_SharedAlloc_timpl.hpp>
#undef KOKKOS_IMPL_PUBLIC_INCLUDE

namespace {

// Stands for every block of scratch memory, which no kernel will write.
Kokkos::Cuda::size_type* scratch() {
  static std::array<Kokkos::Cuda::size_type, 64> zeros{};
  return zeros.data();
}

const auto& the_instance() {
  using Kokkos::Impl::CudaInternal;
  static const Kokkos::Impl::HostSharedPtr<CudaInternal> instance(new CudaInternal(nullptr));
  return instance;
}

}  // namespace

namespace Kokkos {

Cuda::Cuda() : m_space_instance(the_instance()) {}
Cuda::Cuda(cudaStream_t, Impl::ManageStream) : Cuda() {}
const char* Cuda::name() { return "Cuda"; }
int Cuda::cuda_device() const { return 0; }
cudaStream_t Cuda::cuda_stream() const { return nullptr; }
uint32_t Cuda::impl_instance_id() const noexcept { return 0; }
void Cuda::fence(const std::string&) const {}
const cudaDeviceProp& Cuda::cuda_device_prop() const { return Impl::CudaInternal::m_deviceProp; }
int Cuda::concurrency() const {
  return cuda_device_prop().multiProcessorCount * cuda_device_prop().maxThreadsPerMultiProcessor;
}

CudaSpace::CudaSpace() : m_device(0), m_stream(nullptr) {}
void* CudaSpace::allocate(const char*, size_t bytes, size_t) const { return std::calloc(bytes, 1); }
void* CudaSpace::allocate(const Cuda&, const char* label, size_t bytes, size_t) const {
  return allocate(label, bytes);
}
void CudaSpace::deallocate(const char*, void* memory, size_t, size_t) const { std::free(memory); }

CudaHostPinnedSpace::CudaHostPinnedSpace() : m_device(0), m_stream(nullptr) {}
void* CudaHostPinnedSpace::allocate(const char*, size_t bytes, size_t) const {
  return std::calloc(bytes, 1);
}
void CudaHostPinnedSpace::deallocate(const char*, void* memory, size_t, size_t) const {
  std::free(memory);
}

namespace Impl {

cudaDeviceProp CudaInternal::m_deviceProp;

CudaInternal::CudaInternal(cudaStream_t) : m_cudaDev(0) {
  cudaGetDeviceProperties(&m_deviceProp, 0);
}
CudaInternal::~CudaInternal() {}
int CudaInternal::verify_is_initialized(const char*) const { return 1; }
int CudaInternal::acquire_team_scratch_space() { return 0; }
void* CudaInternal::resize_team_scratch_space(int, std::int64_t, bool) { return scratch(); }
void CudaInternal::release_team_scratch_space(int) {}

Cuda::size_type* cuda_internal_scratch_flags(const Cuda&, size_t) { return scratch(); }
Cuda::size_type* cuda_internal_scratch_space(const Cuda&, size_t) { return scratch(); }
Cuda::size_type* cuda_internal_scratch_unified(const Cuda&, size_t) { return scratch(); }
void DeepCopyAsyncCuda(const Cuda&, void*, const void*, size_t) {}
void DeepCopyCuda(void*, const void*, size_t) {}

// These throw, so that one run lists every variant that would abort.
void host_abort(const char* message) {
  throw std::runtime_error(std::string("Kokkos aborts: ") + message);
}
void cuda_internal_error_throw(cudaError, const char* call, const char*, int) {
  throw std::runtime_error(std::string("the runtime refuses ") + call);
}
void cuda_internal_error_abort(cudaError, const char* call, const char*, int) { host_abort(call); }

}  // namespace Impl
}  // namespace Kokkos

KOKKOS_IMPL_HOST_INACCESSIBLE_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Kokkos::CudaSpace);
KOKKOS_IMPL_SHARED_ALLOCATION_RECORD_EXPLICIT_INSTANTIATION(Kokkos::CudaHostPinnedSpace);

int32_t* desul::Impl::CUDA_SPACE_ATOMIC_LOCKS_DEVICE_h = nullptr;
int32_t* desul::Impl::CUDA_SPACE_ATOMIC_LOCKS_NODE_h = nullptr;
