// The variables in which mpirun, srun and their kin tell a process its rank.
#pragma once

#include <array>

namespace study {

struct Launcher {
  const char* index;
  const char* count;
  const char* on_node;
  bool may_lack_a_count = false;
};

// The schedulers come last, since an mpirun inside a job inherits their variables, as Flux does
// Slurm's. SLURM_NTASKS is not used: a batch script has it too, where one process runs alone.
constexpr std::array<Launcher, 6> launchers{
    {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
     {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_LOCAL_RANK"},
     {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
     {"PALS_RANKID", "PMI_SIZE", "PALS_LOCAL_RANKID", true},
     {"FLUX_TASK_RANK", "FLUX_JOB_SIZE", "FLUX_TASK_LOCAL_ID"},
     {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"}}};

}  // namespace study
