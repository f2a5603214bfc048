// The tables of single published files: a run's screen and an experiment.
#include "bench/base/text.hpp"
#include "bench/render/document.hpp"
#include "bench/render/render.hpp"
#include "setup/doc_tables/tables.hpp"

namespace study::doc_tables {

std::string run_output(const Names& path) {
  return fmt::format("```\n{}```\n", render(study_of(path).files.front()->results, Format::table));
}

std::string conclusion_text(const Names& path) {
  return as_markdown({Lines{study_of(path).files.front()->results.conclusion}});
}

}  // namespace study::doc_tables
