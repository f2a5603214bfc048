#pragma once

#include "bench/results/suite/writing.hpp"

namespace study {

Rows timed_on_gpu(const Rows& rows, Impl impl);
Rows of_variant(const Rows& rows, const std::string& variant);
const Row* at_block(const Rows& rows, Block block);  // the first, or null

// The block of a row's main kernel, or an automatic one if no launch was recorded. A RangePolicy,
// and a TeamPolicy with no vector lanes, launch as (1, n, 1) what CUDA calls a block of n.
Block launched_block(const Row& row);

Outcome judge(const Ratio& ratio, double margin_percent);

// Kokkos against native for the rows of one case, on each basis for which both sides were timed on
// the GPU.
std::vector<Verdict> verdicts(const Rows& rows, double margin_percent);

// The like-for-like ratio of every pair of twins that were timed in one shape.
std::vector<Verdict> twin_verdicts(const Rows& rows, double margin_percent);

std::optional<Verdict> verdict_on(Basis basis, const std::vector<Verdict>& verdicts);

// "1.11x slower", "equal, within 1.02x"
std::string verdict_text(const Ratio& ratio, double margin_percent);

// Best native against the vendor's library, which shows whether the baseline is a fair one.
std::optional<Verdict> vendor_verdict(const Rows& rows, double margin_percent);

}  // namespace study
