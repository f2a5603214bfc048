#include "bench/trace/collector/cuda/driver_calls.hpp"

#include <array>

#include "bench/trace/collector/callers.hpp"
#include "bench/trace/collector/collector.hpp"
#include "bench/trace/collector/cuda/activity.hpp"
#include "bench/trace/collector/cuda/driver_facts.hpp"
#include "bench/trace/collector/cuda/graph_labels.hpp"
#include "bench/trace/collector/cuda/libraries.hpp"

namespace study {
namespace {

enum class Kind : std::uint8_t {
  launch,
  graph,
  graph_node,
  reset,
  fill,
  copy,
  wait,
  allocate,
  free,
  host_allocation
};

struct Call {
  std::string_view prefix;  // of the driver's names; the first that matches counts
  Kind kind;
  const char* name = "";  // as a programmer knows it
};

constexpr auto watched_calls = std::to_array<Call>({
    {"cuLaunchKernel", Kind::launch},
    {"cuLaunchCooperativeKernel", Kind::launch},
    {"cuGraphLaunch", Kind::graph},
    {"cuGraphAddKernelNode", Kind::graph_node},
    {"cuDevicePrimaryCtxReset", Kind::reset},
    {"cuCtxDestroy", Kind::reset},
    {"cuMemsetD", Kind::fill},
    {"cuMemcpyHtoD", Kind::copy, "cudaMemcpy to the GPU"},
    {"cuMemcpyDtoH", Kind::copy, "cudaMemcpy to the host"},
    {"cuMemcpyDtoD", Kind::copy, "cudaMemcpy on the GPU"},
    {"cuMemcpy", Kind::copy, "cudaMemcpy"},
    {"cuCtxSynchronize", Kind::wait, "cudaDeviceSynchronize"},
    {"cuStreamSynchronize", Kind::wait, "cudaStreamSynchronize"},
    {"cuEventSynchronize", Kind::wait, "cudaEventSynchronize"},
    {"cuMemAlloc_v2", Kind::allocate, "cudaMalloc"},
    {"cuMemAllocManaged", Kind::allocate, "cudaMallocManaged"},
    {"cuMemAllocAsync", Kind::allocate, "cudaMallocAsync"},
    {"cuMemAllocFromPoolAsync", Kind::allocate, "cudaMallocAsync"},
    {"cuMemFree_v2", Kind::free, "cudaFree"},
    {"cuMemFreeAsync", Kind::free, "cudaFreeAsync"},
    {"cuMemHostAlloc", Kind::host_allocation, "cudaMallocHost"},
    {"cuMemAllocHost", Kind::host_allocation, "cudaMallocHost"},
    {"cuMemFreeHost", Kind::host_allocation, "cudaFreeHost"},
});

constexpr std::size_t most_kernel_facts = 65536;

// Guarded by the collector's lock, and like it never destroyed.
struct Watcher {
  bool records;
  std::vector<const Call*> calls{};  // by CUPTI's number; set before any call is watched
  // By kernel and blocks: another grid means other arrays, whose arguments are kept too.
  std::map<std::pair<CUfunction, Index>, Index> local_bytes{};
};

// Kokkos may copy a large functor to constant memory just before its launch.
thread_local std::string_view copied_to_gpu;

template <class Parameters>
const Parameters& parameters_of(const CUpti_CallbackData& data) {
  return *static_cast<const Parameters*>(data.functionParams);
}

struct Launch {
  CUfunction kernel = nullptr;
  Index blocks = 0;
  void** arguments = nullptr;
};

// A call's _ptsz twin, for the per-thread default stream, has the same parameters.
Launch launch_in(const CUpti_CallbackData& data) {
  const std::string_view name = data.functionName;
  if (name.starts_with("cuLaunchKernelEx")) {
    const auto& call = parameters_of<cuLaunchKernelEx_params>(data);
    return {call.f, Index{call.config->gridDimX} * call.config->gridDimY * call.config->gridDimZ,
            call.kernelParams};
  }
  if (!name.starts_with("cuLaunchKernel")) return {};
  const auto& call = parameters_of<cuLaunchKernel_params>(data);
  return {call.f, Index{call.gridDimX} * call.gridDimY * call.gridDimZ, call.kernelParams};
}

std::string_view symbol_of(const CUpti_CallbackData& data) {
  return data.symbolName == nullptr ? "(unnamed)" : data.symbolName;
}

// After the launch, when the driver has loaded the kernel.
void add_kernel_facts(Watcher& watcher, const CUpti_CallbackData& data) {
  const Launch launch = launch_in(data);
  const std::string_view functor = std::exchange(copied_to_gpu, {});
  const std::pair key(launch.kernel, launch.blocks);
  const auto is_known = [&] {
    const Recording recording;
    if (!recording) return true;
    const auto found = watcher.local_bytes.find(key);
    if (found == watcher.local_bytes.end()) return watcher.local_bytes.size() >= most_kernel_facts;
    if (Submission* submission = recording->gpu.find(data.correlationId))
      submission->local_bytes = found->second;
    return true;
  };
  if (launch.kernel == nullptr || is_known()) return;
  // Unlocked, since the driver may be waiting for a thread that is in another hook.
  KernelFacts facts = facts_of(launch.kernel, launch.arguments);
  LaunchArguments arguments{std::string(symbol_of(data)), launch.blocks,
                            std::move(facts.parameters)};
  if (arguments.symbol.find("launch_constant_memory") != std::string::npos)
    arguments.functor = functor;
  arguments.callers = own_callers();
  if (const Recording recording; recording) {
    arguments.reached = recording->allocations.reached_by(arguments);
    watcher.local_bytes[key] = facts.local_bytes;
    recording->ledger.add_arguments(std::move(arguments));
  }
  is_known();
}

void record_graph_node(const CUpti_CallbackData& data) {
  // Both versions of the call, and of its node, start alike.
  const auto& node = *parameters_of<cuGraphAddKernelNode_v2_params>(data).nodeParams;
  CUfunction kernel = node.func != nullptr ? node.func : reinterpret_cast<CUfunction>(node.kern);
  const auto [symbol, label] = graph_node_label(kernel, node.kernelParams);
  LaunchArguments arguments{symbol, Index{node.gridDimX} * node.gridDimY * node.gridDimZ,
                            facts_of(kernel, node.kernelParams).parameters};
  const Recording recording;
  if (!recording) return;
  if (!label.empty()) recording->ledger.label_graph_kernel(symbol, label);
  arguments.reached = recording->allocations.reached_by(arguments);
  recording->ledger.add_arguments(std::move(arguments));
}

int device_of(const CUpti_CallbackData& data) {
  thread_local std::uint32_t context = 0;
  thread_local std::uint32_t device = 0;
  if (std::exchange(context, data.contextUid) != data.contextUid)
    STUDY_CUPTI(cuptiGetDeviceId, data.context, &device);
  return static_cast<int>(device);
}

void on_entry(const Call& call, const CUpti_CallbackData& data) {
  const int device = call.kind == Kind::launch ? device_of(data) : 0;
  const Recording recording;
  if (!recording) return;
  const Moment now = this_moment();
  const auto begin = [&](OperationKind kind, std::size_t bytes = 0) {
    recording->host.begin_call(now, kind, call.name, static_cast<double>(bytes));
  };
  HostRecorder& host = recording->host;
  const auto remember = [&](const Submission& submission) {
    recording->gpu.remember(data.correlationId, submission);
  };
  switch (call.kind) {
    case Kind::launch: return remember(host.submit_kernel(now, symbol_of(data), device));
    case Kind::graph:
      return remember(host.submit_graph(now, parameters_of<cuGraphLaunch_params>(data).hGraph));
    case Kind::graph_node:
    case Kind::reset: return;
    case Kind::fill: return remember(host.submit_transfer(now));
    case Kind::copy:
      if (std::string_view(data.functionName).starts_with("cuMemcpyHtoDAsync_v2")) {
        const auto& copy = parameters_of<cuMemcpyHtoDAsync_v2_params>(data);
        copied_to_gpu = {static_cast<const char*>(copy.srcHost), copy.ByteCount};
      }
      begin(OperationKind::deep_copy);
      return remember(host.submit_transfer(now));
    case Kind::wait: return begin(OperationKind::fence);
    case Kind::allocate:
      // Each of these calls starts with the pointer and the size.
      return begin(OperationKind::allocation, parameters_of<cuMemAlloc_v2_params>(data).bytesize);
    case Kind::free:
      recording->allocations.remove(parameters_of<cuMemFree_v2_params>(data).dptr);
      [[fallthrough]];
    case Kind::host_allocation: return begin(OperationKind::allocation);
  }
}

void on_exit(Watcher& watcher, const Call& call, const CUpti_CallbackData& data) {
  const bool succeeded = *static_cast<const CUresult*>(data.functionReturnValue) == CUDA_SUCCESS;
  if (call.kind == Kind::launch && succeeded) add_kernel_facts(watcher, data);
  if (call.kind == Kind::graph_node && succeeded) record_graph_node(data);
  if (call.kind <= Kind::fill) return;
  const Recording recording;
  if (!recording) return;
  recording->host.end(this_moment());
  if (call.kind == Kind::allocate && succeeded) {
    const auto& allocation = parameters_of<cuMemAlloc_v2_params>(data);
    recording->allocations.add(*allocation.dptr, allocation.bytesize);
  }
}

void wait_for_gpu() { call_driver<CUresult()>("cuCtxSynchronize"); }

// The records of a context go with it, and the next one may give its kernels the same handles.
void prepare_for_reset(Watcher& watcher) {
  wait_for_gpu();
  fetch_records(false);
  if (const Recording recording; recording) watcher.local_bytes.clear();
}

void on_resource(CUpti_CallbackId number, const void* details) {
  if (number == CUPTI_CBID_RESOURCE_CU_INIT_FINISHED) start_migration_records();
  if (number != CUPTI_CBID_RESOURCE_MODULE_LOADED) return;
  const auto& module = *static_cast<const CUpti_ModuleResourceData*>(
      static_cast<const CUpti_ResourceData*>(details)->resourceDescriptor);
  keep_code({module.pCubin, module.cubinSize});
}

void CUPTIAPI on_call(void* state, CUpti_CallbackDomain domain, CUpti_CallbackId number,
                      const void* details) {
  auto& watcher = *static_cast<Watcher*>(state);
  if (domain == CUPTI_CB_DOMAIN_RESOURCE) return on_resource(number, details);
  if (domain != CUPTI_CB_DOMAIN_DRIVER_API || number >= watcher.calls.size()) return;
  const Call* call = watcher.calls[number];
  const auto& data = *static_cast<const CUpti_CallbackData*>(details);
  if (call == nullptr) return;
  const bool is_after = data.callbackSite != CUPTI_API_ENTER;
  if (call->kind <= Kind::graph)
    at_launch(call->kind == Kind::graph ? graph_marker : symbol_of(data), is_after, wait_for_gpu);
  if (!watcher.records) return;
  if (is_after) return on_exit(watcher, *call, data);
  if (call->kind == Kind::reset) prepare_for_reset(watcher);
  on_entry(*call, data);
}

}  // namespace

CUptiResult watch_driver_calls(bool records) {
  static auto* const watcher =
      new Watcher{records, std::vector<const Call*>(CUPTI_DRIVER_TRACE_CBID_SIZE)};
  CUpti_SubscriberHandle subscriber = nullptr;
  const CUptiResult result = STUDY_CUPTI(cuptiSubscribe, &subscriber, on_call, watcher);
  if (result != CUPTI_SUCCESS) return result;
  for (const CUpti_CallbackId event :
       {CUPTI_CBID_RESOURCE_CU_INIT_FINISHED, CUPTI_CBID_RESOURCE_MODULE_LOADED})
    STUDY_CUPTI(cuptiEnableCallback, records ? 1U : 0U, subscriber, CUPTI_CB_DOMAIN_RESOURCE,
                event);
  // By name, since each CUDA release adds versions of these calls.
  for (CUpti_CallbackId number = 1; number < watcher->calls.size(); ++number) {
    const char* name = nullptr;
    STUDY_CUPTI(cuptiGetCallbackName, CUPTI_CB_DOMAIN_DRIVER_API, number, &name);
    const auto* call = std::ranges::find_if(watched_calls, [&](const Call& each) {
      return name != nullptr && std::string_view(name).starts_with(each.prefix);
    });
    if (call == watched_calls.end() || (!records && call->kind > Kind::graph)) continue;
    watcher->calls[number] = call;
    STUDY_CUPTI(cuptiEnableCallback, 1U, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, number);
  }
  return CUPTI_SUCCESS;
}

}  // namespace study
