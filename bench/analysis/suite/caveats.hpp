// What is doubtful about a run as a whole.
#pragma once

#include "bench/results/doubt.hpp"
#include "bench/results/suite/results.hpp"

namespace study {

Caveats run_caveats(const Results& results);
Names caveats_of(const Results& results);  // the same, a sentence each

// Signs that the GPU was throttled or shared during a run. Pairing does not cancel that: a slow
// clock turns a memory-bound kernel into a compute-bound one, and so changes the ratios themselves.
Names signs_of_an_unsteady_gpu(const Results& results);

// A run of several shards or ranks, not all of which are among the given files.
struct PartialRun {
  std::size_t given;
  int planned;
};
std::vector<PartialRun> partial_runs(const std::vector<const Results*>& runs);

// "WEAK BASELINE: its evidence.", with the subject, if any, before the colon.
std::string caveat_sentence(const Caveat& caveat, const std::string& subject = "");

struct CaveatOn {
  Caveat caveat;
  std::string subject;  // may be empty; those of one subject follow each other
};

// A sentence for each kind, which names its first few subjects and has the first one's evidence.
Names sentences_by_kind(const std::vector<CaveatOn>& caveats);

// "weak-baseline missing-twin"
std::string caveat_ids(const Caveats& caveats);

}  // namespace study
