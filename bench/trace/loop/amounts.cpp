#include "bench/trace/loop/amounts.hpp"

#include <cmath>
#include <map>

#include "bench/base/lists.hpp"
#include "bench/results/trace/trace_joining.hpp"

namespace study {
namespace {

bool is_of_a_clock(const Item& item) { return item.what >= Counted::kernel_time; }

bool has_run_a_gpus_clock(const ProcessPart& part, Position from, Position to) {
  return std::ranges::any_of(part.course.stretches, [&](const Stretch& stretch) {
    return stretch.from >= from && stretch.from <= to &&
           std::ranges::any_of(stretch.totals, [](const Total& total) {
             return is_of_a_clock(total.item) && total.item.device != the_host;
           });
  });
}

// A GPU's clock counts if one has done anything, and else the CPU's. The first GPU also has what
// the host did, and the copies of any GPU that ran none of the user's kernels.
std::vector<Total> totals_between(const ProcessPart& part, Position from, Position to,
                                  std::optional<int> gpu) {
  const std::vector<int> gpus = gpus_of(part);
  const int first = gpus.empty() ? the_host : gpus.front();
  // A GPU that is given nothing meanwhile is idle for all of the CPU's time.
  const bool is_left_idle = !gpus.empty() && !gpu && !has_run_a_gpus_clock(part, from, to);
  const auto counts = [&](const Item& item) {
    if (is_of_a_clock(item)) return item.device == (is_left_idle ? the_host : gpu.value_or(first));
    return !gpu || *gpu == (contains(gpus, item.device) ? item.device : first);
  };
  Stretch sum;
  for (const Stretch& stretch : part.course.stretches) {
    if (stretch.from < from || stretch.from > to) continue;
    for (const auto& [item, amount] : stretch.totals) {
      if (!counts(item)) continue;
      const bool is_work = item.what == Counted::kernel_time || item.what == Counted::transfer_time;
      sum.add({is_left_idle && is_work ? Counted::idle_time : item.what, item.entry, item.detail,
               first},
              amount);
    }
  }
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

std::vector<int> gpus_of(const ProcessPart& part) {
  std::map<int, double> kernel_us;
  for (const Stretch& stretch : part.course.stretches) {
    for (const auto& [item, amount] : stretch.totals) {
      if (is_of_a_clock(item) && item.device != the_host)
        kernel_us[item.device] += item.what == Counted::kernel_time ? amount.time_us : 0;
    }
  }
  auto gpus = mapped(kernel_us, [](const auto& each) { return each.first; });
  std::ranges::stable_sort(gpus, std::greater{}, [&](int gpu) { return kernel_us[gpu]; });
  while (gpus.size() > 1 && kernel_us[gpus.back()] == 0) gpus.pop_back();
  return gpus;
}

TracedWork work_between(const ProcessPart& part, Position from, Position to,
                        std::optional<int> gpu) {
  const TracedWork& named = part.process.work;
  TracedWork work;
  std::map<EntryId, Kernel> kernels;
  std::map<EntryId, std::size_t> operations;  // their places in `work`
  for (const auto& [item, amount] : totals_between(part, from, to, gpu)) {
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
                                   .idle_us = item.device == the_host ? 0 : time_us});
        break;
      case Counted::kernel_time: work.activity.kernel_us = time_us; break;
      case Counted::transfer_time: work.activity.transfer_us = time_us; break;
      case Counted::idle_time: work.activity.idle_us = time_us; break;
      case Counted::mpi_time: work.activity.mpi_us = time_us; break;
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

TracedWork whole_work(const ProcessPart& part, std::optional<int> gpu) {
  TracedWork work = work_between(part, 0, last_position, gpu);
  work.regions = part.process.work.regions;
  for (const auto& [item, amount] : totals_between(part, 0, last_position, gpu)) {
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
