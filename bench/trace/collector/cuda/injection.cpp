// What CUDA calls in the library that CUDA_INJECTION64_PATH names, and the GPU's records of its
// work.
#include <unistd.h>

#include <atomic>
#include <cstdlib>

#include "bench/trace/collector/collector.hpp"
#include "bench/trace/collector/cuda/activity.hpp"
#include "bench/trace/collector/cuda/driver_calls.hpp"
#include "bench/trace/collector/cuda/driver_facts.hpp"
#include "bench/trace/collector/mpi_calls.hpp"

namespace study {
namespace {

const char* direction_of(std::uint8_t kind) {
  switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA: return to_the_gpu;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH: return to_the_host;
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH: return "on the host";
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP: return "between GPUs";
    default: return "on the GPU";
  }
}

GpuRecord timing_of(const auto& record) {
  return {record.correlationId, record.streamId, record.start, record.end,
          static_cast<int>(record.deviceId)};
}

void add_kernel(const Recording& recording, const KernelRecord& record) {
  const auto device = static_cast<int>(record.deviceId);
  const KernelLaunch launch = launch_of(record);
  recording->gpu.add_kernel(timing_of(record), record.name == nullptr ? "(unnamed)" : record.name,
                            launch, [&] { return occupancy_of(launch, device); });
}

void note_gpu(ProcessPart& part, std::uint32_t device) {
  if (part.gpus.size() <= device) part.gpus.resize(device + 1);
  if (!part.gpus[device].name.empty()) return;
  part.gpus[device] = describe_gpu(static_cast<int>(device));
  if (part.process.gpu.name.empty()) part.process.gpu = part.gpus[device];
}

template <class Record>
void add_record(const CUpti_Activity* activity) {
  const Recording recording;
  if (!recording) return;
  const auto& record = *reinterpret_cast<const Record*>(activity);
  note_gpu(recording->ledger.part(), record.deviceId);
  if constexpr (std::same_as<Record, KernelRecord>) {
    add_kernel(recording, record);
  } else if constexpr (std::same_as<Record, FillRecord>) {
    recording->gpu.add_transfer(timing_of(record), "fills", static_cast<double>(record.bytes));
  } else {
    const auto crosses = [&](std::uint8_t kind, std::uint8_t host_memory) {
      return record.copyKind == kind && host_memory == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
    };
    recording->gpu.add_transfer(timing_of(record), direction_of(record.copyKind),
                                static_cast<double>(record.bytes),
                                crosses(CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, record.srcKind) ||
                                    crosses(CUPTI_ACTIVITY_MEMCPY_KIND_DTOH, record.dstKind));
  }
}

void add_migration(const CUpti_Activity* activity) {
  const auto& record = *reinterpret_cast<const MigrationRecord*>(activity);
  if (const Recording recording; recording)
    recording->gpu.add_migration(
        {record.start, record.end, static_cast<double>(record.value),
         record.counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH});
}

void take_record(const CUpti_Activity* record) {
  switch (record->kind) {
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: add_record<KernelRecord>(record); break;
    case CUPTI_ACTIVITY_KIND_MEMCPY: add_record<CopyRecord>(record); break;
    case CUPTI_ACTIVITY_KIND_MEMCPY2: add_record<PeerCopyRecord>(record); break;
    case CUPTI_ACTIVITY_KIND_MEMSET: add_record<FillRecord>(record); break;
    case CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER: add_migration(record); break;
    default: break;
  }
}

void count_dropped(Index records) {
  if (const Recording recording; recording) recording->ledger.process().dropped_records += records;
}

CUptiResult watch_host() {
  const CUptiResult result = watch_driver_calls(true);
  if (result != CUPTI_SUCCESS) return result;
  return STUDY_CUPTI(cuptiActivityRegisterTimestampCallback, clock_now);
}

}  // namespace

STUDY_HOOK int InitializeInjection() {
  // A process may be asked twice, as one that starts Open MPI without a launcher is.
  static std::atomic<pid_t> started_in = 0;
  if (started_in.exchange(getpid()) == getpid()) return 1;
  start_again_if_forked();
  if (!Recording()) {
    if (is_timed()) watch_driver_calls(false);
    return 1;
  }
  watch_mpi_calls();
  const std::string problem = start_activity({take_record, count_dropped}, watch_host);
  if (const Recording recording; recording) {
    recording->ledger.process().problem = problem;
    if (problem.empty()) recording->fetch_records = fetch_records;
  }
  // Handlers run last to first, so this one comes before those that CUPTI has just set.
  static_cast<void>(std::atexit(end_process));
  return 1;
}

}  // namespace study
