// A flat table, for programs to read.
#pragma once

#include <string>

#include "bench/base/format.hpp"
#include "bench/base/statistics.hpp"
#include "bench/render/document.hpp"
#include "bench/results/doubt.hpp"

namespace study {

// Scripts get the records, in JSON as an object for each row; people get the document.
std::string in_format(const Document& document, const Table& records, Format format);

// An empty table whose columns are a case's and then these, which are separated by commas.
Table case_records(std::string_view columns, const std::string& alignment);
// Adds a row to such a table. The cells after the case's own are given in groups.
void add_record(Table& records, const Case& of, const std::vector<Names>& groups, Format format);
// Adds a row to any records. From the first row with parameters, all rows end in a `params` column.
void add_row(Table& records, Names cells, const Params& params, Format format);

std::string number_cell(double value);
Names ratio_cells(const Ratio& ratio);  // its value, and its interval's ends
// For a column of kind 'j': in JSON a list of objects, and in CSV "id: evidence | id: evidence".
std::string caveats_cell(const Caveats& caveats, Format format);

}  // namespace study
