#include "bench/results/matrices.hpp"

#include <map>
#include <set>
#include <utility>

namespace study {

void tell_matrices_apart(std::vector<ResultsFile>& files) {
  std::vector<Row*> hashed;
  std::map<std::pair<std::string, Extents>, std::set<std::string>> hashes;
  for (ResultsFile& file : files) {
    for (Row& row : file.results.rows) {
      if (row.matrix_hash.empty()) continue;
      hashed.push_back(&row);
      hashes[{row.of.input, row.of.size}].insert(row.matrix_hash);
    }
  }
  for (Row* row : hashed) {
    if (hashes.at({row->of.input, row->of.size}).size() > 1)
      row->of.input += " #" + row->matrix_hash.substr(0, 8);
  }
}

}  // namespace study
