// What CUDA calls in the library that CUDA_INJECTION64_PATH names, and the GPU's records of its
// work.
#include <cstdlib>

#include "bench/trace/collector/collector.hpp"
#include "bench/trace/collector/cuda/driver_calls.hpp"
#include "bench/trace/collector/cuda/driver_facts.hpp"
#include "bench/trace/collector/cuda/libraries.hpp"

namespace study {
namespace {

// About a thousand records: a buffer is delivered only when all of its work has finished.
constexpr std::size_t buffer_bytes = std::size_t{256} << 10;

// Later releases add fields to these records' ends, and keep the ones that are read here.
using KernelRecord = CUpti_ActivityKernel9;
using CopyRecord = CUpti_ActivityMemcpy5;
using PeerCopyRecord = CUpti_ActivityMemcpyPtoP4;
using FillRecord = CUpti_ActivityMemset4;

const char* direction_of(std::uint8_t kind) {
  switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA: return "to the GPU";
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH: return "to the host";
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH: return "on the host";
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP: return "between GPUs";
    default: return "on the GPU";
  }
}

GpuRecord timing_of(const auto& record) {
  return {record.correlationId, record.streamId, record.start, record.end};
}

void add_kernel(const Recording& recording, const KernelRecord& record) {
  const auto device = static_cast<int>(record.deviceId);
  const KernelLaunch launch{
      .grid = {record.gridX, record.gridY, record.gridZ},
      .block = {record.blockX, record.blockY, record.blockZ},
      .registers = record.registersPerThread,
      .shared_bytes = Index{record.staticSharedMemory} + record.dynamicSharedMemory,
      .local_bytes = record.localMemoryPerThread};
  recording->gpu.add_kernel(timing_of(record), record.name == nullptr ? "(unnamed)" : record.name,
                            launch, [&] { return occupancy_of(launch, device); });
}

template <class Record>
void add_record(const CUpti_Activity* activity) {
  const Recording recording;
  if (!recording) return;
  const auto& record = *reinterpret_cast<const Record*>(activity);
  TracedGpu& gpu = recording->ledger.process().gpu;
  if (gpu.name.empty()) gpu = describe_gpu(static_cast<int>(record.deviceId));
  if constexpr (std::same_as<Record, KernelRecord>) {
    add_kernel(recording, record);
  } else if constexpr (std::same_as<Record, FillRecord>) {
    recording->gpu.add_transfer(timing_of(record), "fills", static_cast<double>(record.bytes));
  } else {
    recording->gpu.add_transfer(timing_of(record), direction_of(record.copyKind),
                                static_cast<double>(record.bytes));
  }
}

void CUPTIAPI give_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* most_records) {
  // With no buffer, CUPTI counts the records as dropped.
  *buffer = static_cast<std::uint8_t*>(std::malloc(buffer_bytes));
  *size = *buffer == nullptr ? 0 : buffer_bytes;
  *most_records = 0;
}

void CUPTIAPI take_buffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer,
                          std::size_t /*size*/, std::size_t filled) {
  static auto* const next_record = function_in<decltype(cuptiActivityGetNextRecord)>(
      cupti_library(), "cuptiActivityGetNextRecord");
  for (CUpti_Activity* record = nullptr; next_record(buffer, filled, &record) == CUPTI_SUCCESS;) {
    switch (record->kind) {
      case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: add_record<KernelRecord>(record); break;
      case CUPTI_ACTIVITY_KIND_MEMCPY: add_record<CopyRecord>(record); break;
      case CUPTI_ACTIVITY_KIND_MEMCPY2: add_record<PeerCopyRecord>(record); break;
      case CUPTI_ACTIVITY_KIND_MEMSET: add_record<FillRecord>(record); break;
      default: break;
    }
  }
  std::free(buffer);
  std::size_t dropped = 0;
  STUDY_CUPTI(cuptiActivityGetNumDroppedRecords, context, stream, &dropped);
  if (const Recording recording; recording)
    recording->ledger.process().dropped_records += static_cast<Index>(dropped);
}

void fetch_records(bool all) {
  STUDY_CUPTI(cuptiActivityFlushAll, all ? std::uint32_t{CUPTI_ACTIVITY_FLAG_FLUSH_FORCED} : 0U);
}

CUptiResult start_cupti() {
  CUptiResult result = watch_driver_calls();
  if (result == CUPTI_SUCCESS)
    result = STUDY_CUPTI(cuptiActivityRegisterTimestampCallback, clock_now);
  if (result == CUPTI_SUCCESS)
    result = STUDY_CUPTI(cuptiActivityRegisterCallbacks, give_buffer, take_buffer);
  // The other kind of kernel record would keep kernels from running side by side.
  for (const auto kind : {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET}) {
    if (result == CUPTI_SUCCESS) result = STUDY_CUPTI(cuptiActivityEnable, kind);
  }
  return result;
}

// Empty if the GPU's work is being recorded.
std::string try_to_record() {
  if (cupti_library() == nullptr)
    return STUDY_CUPTI_NAME
        " was not found; add the CUDA toolkit's folder for it to LD_LIBRARY_PATH";
  const CUptiResult result = start_cupti();
  if (result == CUPTI_SUCCESS) return "";
  if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
    return "another profiler already uses CUPTI in this process, and there can be only one";
  const char* cause = "an unknown error";
  STUDY_CUPTI(cuptiGetResultString, result, &cause);
  return std::string("CUPTI did not start: ").append(cause);
}

}  // namespace

STUDY_HOOK int InitializeInjection() {
  if (!Recording()) return 1;
  const std::string problem = try_to_record();
  if (const Recording recording; recording) {
    recording->ledger.process().problem = problem;
    if (problem.empty()) recording->fetch_records = fetch_records;
  }
  // Handlers run last to first, so this one comes before those that CUPTI has just set.
  static_cast<void>(std::atexit(end_process));
  return 1;
}

}  // namespace study
