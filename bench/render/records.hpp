// A flat table, for programs to read.
#pragma once

#include <string>

#include "bench/base/format.hpp"
#include "bench/base/statistics.hpp"
#include "bench/render/document.hpp"
#include "bench/results/doubt.hpp"
#include "bench/results/results.hpp"

namespace study {

std::string as_csv(const Table& table);
std::string as_json(const Table& table);  // an object for each row

// Scripts get the records; people get the document.
std::string in_format(const Document& document, const Table& records, Format format);

// An empty table whose columns are a case's and then these.
Table case_records(const Names& columns, const std::string& alignment);
Names case_cells(const Case& of);
Names ratio_cells(const Ratio& ratio);  // its value, and its interval's ends
std::string number_cell(double value);
// For a column of kind 'j': in JSON a list of objects, and in CSV "id: evidence | id: evidence".
std::string caveats_cell(const Caveats& caveats, Format format);

}  // namespace study
