// The sentences for what lies inside a kernel's code, each for Kokkos and for CUDA.
#pragma once

#include "bench/analysis/rules/finding.hpp"

namespace study {

struct Words {
  std::string evidence;
  std::string remedy;
};

Words words_on_strides(const Finding& finding);
Words words_on_atomics(const Finding& finding);
Words words_on_idle_threads(const Finding& finding);
Words words_on_scratch(const Finding& finding);
Words words_on_math(const Finding& finding);
Words words_on_the_unexplained(const Finding& finding);

}  // namespace study
