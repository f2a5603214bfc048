// The GPU's own records of its kernels, copies and fills, as CUPTI delivers them.
#pragma once

#include <string>

#include "bench/results/suite/results.hpp"
#include "bench/trace/collector/cuda/libraries.hpp"

namespace study {

// Later releases add fields to these records' ends, and keep the ones that are read here.
using KernelRecord = CUpti_ActivityKernel9;
using CopyRecord = CUpti_ActivityMemcpy5;
using PeerCopyRecord = CUpti_ActivityMemcpyPtoP4;
using FillRecord = CUpti_ActivityMemset4;
using MigrationRecord = CUpti_ActivityUnifiedMemoryCounter2;

// CUPTI calls these from any thread.
struct ActivityHandlers {
  void (*on_record)(const CUpti_Activity* record);
  void (*on_dropped)(Index records);
};

// Calls prepare(), and then starts the records. Returns why they did not start, or nothing.
std::string start_activity(ActivityHandlers handlers, CUptiResult (*prepare)());

// Adds those of managed memory's migrations, where the system gives them. The driver must be up.
void start_migration_records();

// Delivers the finished records, or with `all` the unfinished ones too.
void fetch_records(bool all);

KernelLaunch launch_of(const KernelRecord& record);

}  // namespace study
