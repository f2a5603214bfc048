// Puts the collector into a program's processes, and gathers the parts that they leave.
#pragma once

#include <filesystem>
#include <vector>

#include "bench/trace/part.hpp"
#include "bench/trace/program_run.hpp"

namespace study {

// Throws BadInput if the environment or the command brings a tool of its own. A process has room
// for one Kokkos tool and one client of CUPTI.
void require_no_other_tool(const Names& words);

class Collection {
 public:
  // Makes a hidden folder for the parts in `parent`, which other nodes should see too.
  Collection(std::filesystem::path collector, const std::filesystem::path& parent,
             bool with_timeline);
  ~Collection();
  Collection(const Collection&) = delete;
  Collection& operator=(const Collection&) = delete;

  Variables variables() const;

  // By rank and then by start, with their kernels named. A process that only started CUDA, as a
  // launcher may, is left out.
  std::vector<ProcessPart> gather() const;

 private:
  std::vector<ProcessPart> read_parts() const;

  std::filesystem::path collector_;
  std::filesystem::path folder_;
  bool with_timeline_;
};

}  // namespace study
