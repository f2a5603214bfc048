// Public: for a workload's CUDA variants. See docs/your-workload.md.
//
//   linear_launch(kernel, threads, launch, arguments...)   the Work of a one-dimensional launch
//   thread_x(), thread_y(), thread_z()                     a thread's place in the grid
//   blocks_for, block_of, grid_for                         shapes for a launch of your own
//   STUDY_CUDA(call)                                       throws if a runtime call fails
#pragma once

#include "native/support/check.cuh"
#include "native/support/grid.cuh"
#include "study/workload.hpp"
