// Public: for a workload's Kokkos variants. See docs/your-workload.md.
//
//   Space, space()                             the execution space, and its instance to launch on
//   View<Data>                                 an unmanaged View of one of the problem's buffers
//   range_for(label, count, body)              the Work of a parallel_for under a RangePolicy,
//   mdrange_for<rank>(label, extents, tile, body)                       under an MDRangePolicy,
//   team_for_each(label, count, team, body)                             or under a TeamPolicy
//   Team, team_policy, parallel_for_work       for a policy of your own
#pragma once

#include "kokkos/support/teams.hpp"
#include "study/workload.hpp"
