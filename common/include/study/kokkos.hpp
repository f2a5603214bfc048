// Public: for a workload's Kokkos variants. See docs/your-workload.md.
//
//   Space, space()                             the execution space, and its default instance
//   View<Data>                                 an unmanaged View of one of the problem's buffers
//   range_for(label, count, body)              the Work of a parallel_for under a RangePolicy,
//   mdrange_for<rank>(label, extents, tile, body)                       under an MDRangePolicy,
//   team_for_each(label, count, team, body)                             or under a TeamPolicy
//   Team, team_policy, tile_policy             a policy of your own, checked against the limits
//   parallel_for_work(label, policy, body)     the Work of a parallel_for under any policy
//   with_control(policy, body, work)           gives a parallel_for of your own its control row
//   note_policy(policy)                        records the line of any other launch's policy
//   PackedView<Data>, Pack<T>                  a View of elements with one of their 16-byte packs
//   require_default_index(count)               skips a size that needs a 64-bit index
#pragma once

#include "kokkos/support/teams.hpp"
#include "study/workload.hpp"
