// The sentences for what holds up the ranks of a parallel program.
#pragma once

#include "bench/render/kernel_fault_words.hpp"

namespace study {

Words words_on_mpi(const Finding& finding);
Words words_on_imbalance(const Finding& finding);

}  // namespace study
