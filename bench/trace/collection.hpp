// Puts the collector into a program's processes, and gathers the parts that they leave.
#pragma once

#include <filesystem>
#include <vector>

#include "bench/trace/part.hpp"
#include "bench/trace/program_run.hpp"
#include "bench/trace/shared_folder.hpp"

namespace study {

// Throws BadInput if the environment or the command brings a tool of its own. A process has room
// for one Kokkos tool and one client of CUPTI.
void require_no_other_tool(const Names& words);

class Collection {
 public:
  Collection(std::filesystem::path collector, const std::filesystem::path& parent,
             const Orders& orders);

  const std::filesystem::path& folder() const { return folder_.path(); }

  // A run that is only timed needs the collector only where its marks are.
  Variables variables(bool for_cuda = true, bool for_kokkos = true) const;

  // By rank and then by start, with their kernels named. A process that only started CUDA, as a
  // launcher may, is left out.
  std::vector<ProcessPart> gather() const;
  std::vector<ProcessPart> gather_so_far() const;  // without waiting for a process to end
  bool has_parts() const;
  void restore() const { folder_.restore(); }

  // The time of a step in the slowest process that was timed.
  std::optional<double> step_us() const;
  bool has_a_failure() const;  // among those processes

 private:
  std::filesystem::path collector_;
  SharedFolder folder_;
  bool records_;
};

}  // namespace study
