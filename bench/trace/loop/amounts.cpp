#include "bench/trace/loop/amounts.hpp"

#include <cmath>
#include <map>

#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

// The times of the GPU's clock count if it has done anything, and else those of the CPU's.
std::vector<Total> totals_between(const Course& course, Position from, Position to) {
  Stretch sum;
  bool used_gpu = false;
  for (const Stretch& stretch : course.stretches) {
    for (const auto& [item, amount] : stretch.totals) {
      used_gpu |= item.by_gpu_clock;
      if (stretch.from >= from && stretch.from <= to) sum.add(item, amount);
    }
  }
  std::erase_if(sum.totals, [&](const Total& each) {
    return each.item.what >= Counted::kernel_time && each.item.by_gpu_clock != used_gpu;
  });
  // Sums of nanoseconds, which would otherwise fill a file with the digits of rounding errors.
  for (Total& total : sum.totals) {
    for (double* time_us : {&total.amount.time_us, &total.amount.gpu_us, &total.amount.idle_us})
      *time_us = std::round(1e3 * *time_us) / 1e3;
  }
  return sum.totals;
}

}  // namespace

bool lies_in(const std::string& path, const std::string& region) {
  return path.starts_with(region) && (path.size() == region.size() || path[region.size()] == '/');
}

TracedWork work_between(const ProcessPart& part, Position from, Position to) {
  const TracedWork& named = part.process.work;
  TracedWork work;
  std::map<EntryId, Kernel> kernels;
  std::map<EntryId, std::size_t> operations;  // their places in `work`
  for (const auto& [item, amount] : totals_between(part.course, from, to)) {
    const auto [count, time_us, repeats, bytes, gpu_us, idle_us] = amount;
    constexpr std::size_t steps = back_to_back_steps_us.size();
    switch (item.what) {
      case Counted::kernel: {
        Kernel& kernel = kernels[item.entry] = named.kernels.at(item.entry);
        kernel.launches = count;
        kernel.total_us = time_us;
        kernel.shapes.clear();
        break;
      }
      case Counted::shape: {
        KernelShape& shape = kernels[item.entry].shapes.emplace_back(
            named.kernels.at(item.entry).shapes.at(item.detail));
        shape.launch.count = count;
        shape.total_us = time_us;
        break;
      }
      case Counted::back_to_back:
        kernels[item.entry].back_to_back.push_back({back_to_back_steps_us.at(item.detail / steps),
                                                    back_to_back_steps_us.at(item.detail % steps),
                                                    count, time_us});
        break;
      case Counted::operation: {
        const Operation& own = named.operations.at(item.entry);
        operations[item.entry] = work.operations.size();
        work.operations.push_back({own.kind, own.name, own.region, own.after, count, repeats, bytes,
                                   time_us, gpu_us, idle_us});
        break;
      }
      case Counted::pageable:
        work.operations.at(operations.at(item.entry)).pageable_bytes = bytes;
        break;
      case Counted::migration:
        work.operations.push_back(
            {.kind = OperationKind::migration,
             .name = item.detail == 1 ? to_the_host : to_the_gpu,
             .after = item.entry == no_entry ? "" : named.kernels.at(item.entry).name,
             .count = count,
             .repeats = std::max<Index>(0, count - 1),
             .bytes = bytes,
             .gpu_us = gpu_us});
        break;
      case Counted::host_work:
        work.operations.push_back({.kind = OperationKind::host_work,
                                   .region = named.regions.at(item.entry).name,
                                   .after = named.kernels.at(item.detail).name,
                                   .count = count,
                                   .repeats = count - 1,
                                   .host_us = time_us,
                                   .idle_us = item.by_gpu_clock ? time_us : 0});
        break;
      case Counted::kernel_time: work.activity.kernel_us = time_us; break;
      case Counted::transfer_time: work.activity.transfer_us = time_us; break;
      case Counted::idle_time: work.activity.idle_us = time_us; break;
      default: break;
    }
  }
  for (auto& [entry, kernel] : kernels) work.kernels.push_back(std::move(kernel));
  // Entries that became one when their running numbers went have repeated each other.
  std::map<std::tuple<OperationKind, std::string, std::string, std::string>, Index> repeats;
  for (Operation& each : work.operations) {
    const auto [sum, is_new] =
        repeats.try_emplace({each.kind, each.name, each.region, each.after}, 0);
    each.repeats = sum->second += each.repeats + (is_new || each.after.empty() ? 0 : 1);
  }
  return without_duplicates(work);
}

TracedWork whole_work(const ProcessPart& part) {
  TracedWork work = work_between(part, 0, last_position);
  work.regions = part.process.work.regions;
  for (const auto& [item, amount] : totals_between(part.course, 0, last_position)) {
    if (item.what == Counted::idle_in_region) work.regions.at(item.entry).idle_us = amount.time_us;
  }
  std::erase_if(work.regions, [](const Region& each) { return each.count == 0; });
  work = without_duplicates(work);
  const std::vector<Region> alone = work.regions;
  for (Region& region : work.regions) {
    region.idle_us = 0;
    for (const Region& inner : alone)
      region.idle_us += lies_in(inner.name, region.name) ? inner.idle_us : 0;
    for (const Kernel& kernel : work.kernels) {
      if (kernel.author != Author::kokkos && lies_in(kernel.region, region.name))
        region.kernel_us += kernel.total_us;
    }
  }
  return work;
}

}  // namespace study
