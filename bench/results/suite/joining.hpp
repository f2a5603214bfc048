// Joining the pieces of one run: the shards of a plan, or a run and its resumption.
#pragma once

#include <string>
#include <vector>

#include "bench/results/suite/results.hpp"

namespace study {

struct ResultsFile {
  std::string name;
  Results results;
};

// The rows in the order of a single run. Throws BadInput that names each shard that is missing,
// repeated or from another plan.
Results merge_shards(const std::vector<ResultsFile>& files);

// Puts the finished rows of `earlier` into a run that has only been laid out. Throws BadInput for
// a file of another build, GPU or plan.
void adopt_finished(Results& results, const ResultsFile& earlier, bool allow_other_card);

}  // namespace study
