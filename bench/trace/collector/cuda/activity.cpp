#include "bench/trace/collector/cuda/activity.hpp"

#include <array>
#include <cstdlib>

namespace study {
namespace {

// About a thousand records: a buffer is delivered only when all of its work has finished.
constexpr std::size_t buffer_bytes = std::size_t{256} << 10;

ActivityHandlers receivers{};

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
  for (CUpti_Activity* record = nullptr; next_record(buffer, filled, &record) == CUPTI_SUCCESS;)
    receivers.on_record(record);
  std::free(buffer);
  std::size_t dropped = 0;
  STUDY_CUPTI(cuptiActivityGetNumDroppedRecords, context, stream, &dropped);
  receivers.on_dropped(static_cast<Index>(dropped));
}

// From CUDA 13 each thread has a buffer of its own. One that seldom launches would keep its records
// until those of the others had long been put in order.
void share_buffers_among_threads() {
#if CUDA_VERSION >= 13000
  std::uint8_t is_per_thread = 0;
  std::size_t size = sizeof is_per_thread;
  STUDY_CUPTI(cuptiActivitySetAttribute, CUPTI_ACTIVITY_ATTR_PER_THREAD_ACTIVITY_BUFFER, &size,
              &is_per_thread);
#endif
}

}  // namespace

std::string start_activity(ActivityHandlers handlers, CUptiResult (*prepare)()) {
  if (cupti_library() == nullptr)
    return STUDY_CUPTI_NAME
        " was not found; add the CUDA toolkit's folder for it to LD_LIBRARY_PATH";
  receivers = handlers;
  share_buffers_among_threads();
  CUptiResult result = prepare();
  if (result == CUPTI_SUCCESS)
    result = STUDY_CUPTI(cuptiActivityRegisterCallbacks, give_buffer, take_buffer);
  // The other kind of kernel record would keep kernels from running side by side.
  for (const auto kind : {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET}) {
    if (result == CUPTI_SUCCESS) result = STUDY_CUPTI(cuptiActivityEnable, kind);
  }
  if (result == CUPTI_SUCCESS) return "";
  if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
    return "another profiler already uses CUPTI in this process, and there can be only one";
  const char* cause = "an unknown error";
  STUDY_CUPTI(cuptiGetResultString, result, &cause);
  return std::string("CUPTI did not start: ").append(cause);
}

void start_migration_records() {
  constexpr auto scope = CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES;
  std::array<CUpti_ActivityUnifiedMemoryCounterConfig, 2> ways{
      {{scope, CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD, 0, 1},
       {scope, CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH, 0, 1}}};
  if (STUDY_CUPTI(cuptiActivityConfigureUnifiedMemoryCounter, ways.data(), 2U) == CUPTI_SUCCESS)
    STUDY_CUPTI(cuptiActivityEnable, CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
}

void fetch_records(bool all) {
  STUDY_CUPTI(cuptiActivityFlushAll, all ? std::uint32_t{CUPTI_ACTIVITY_FLAG_FLUSH_FORCED} : 0U);
}

KernelLaunch launch_of(const KernelRecord& record) {
  return {.grid = {record.gridX, record.gridY, record.gridZ},
          .block = {record.blockX, record.blockY, record.blockZ},
          .registers = record.registersPerThread,
          .shared_bytes = Index{record.staticSharedMemory} + record.dynamicSharedMemory,
          .local_bytes = record.localMemoryPerThread};
}

}  // namespace study
