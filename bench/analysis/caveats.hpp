// What is doubtful about a run as a whole.
#pragma once

#include "bench/results/doubt.hpp"
#include "bench/results/results.hpp"

namespace study {

Caveats run_caveats(const Results& results);

// The same, a sentence each.
Names caveats_of(const Results& results);

// "WEAK BASELINE: its evidence.", with the subject, if any, before the colon.
std::string caveat_sentence(const Caveat& caveat, const std::string& subject = "");

// "weak-baseline missing-twin"
std::string caveat_ids(const Caveats& caveats);

}  // namespace study
