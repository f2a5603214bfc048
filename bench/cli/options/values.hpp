// The spellings of values. Each throws BadInput with the option and the cause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/plan/options.hpp"

namespace study {

// The items between commas, without their spaces.
Names parse_list(std::string_view option, std::string_view text);

// 1000003, 2^28, 2^31+1, 1e6, 1.5e6, 64Mi or 64M.
Index parse_count(std::string_view option, std::string_view text, Index least, Index most);

// Lists of counts, of shapes (4096x4096) and of doubling ranges (64..2^24), without repeats.
// Commas or spaces part the items; see separators.hpp.
std::vector<Extents> parse_sizes(std::string_view text);
std::vector<Block> parse_blocks(std::string_view text);

// order=2,4,8,particles=16..64: each name, and then its counts and doubling ranges.
ParamLists parse_params(std::string_view text);
std::string params_list(const ParamLists& params);  // that parse_params() reads back

double parse_percent(std::string_view option, std::string_view text, double below = 100);

// 90, 0.5, 500ms, 30s, 5m or 2h.
double parse_seconds(std::string_view option, std::string_view text);

// I/N, as the index and the count.
std::pair<int, int> parse_shard(std::string_view text);

bool parse_switch(std::string_view name, std::string_view text);

// These expand a leading ~.
std::string parse_file(std::string_view option, const std::string& text);
std::string parse_folder(std::string_view option, const std::string& text);

// This program's workloads; `all` gives them in the order of their names.
std::vector<const RegisteredWorkload*> parse_workloads(std::string_view text);

// The name of a workload that is yet to be written.
std::string parse_new_name(std::string_view text);

}  // namespace study
