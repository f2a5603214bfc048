#include "bench/analysis/brief/coding_rules.hpp"

#include "bench/base/built_in.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::vector<VariantPair> in_each(const Names& workloads, const std::string& before,
                                 const std::string& after, const std::string& example = "") {
  return mapped(workloads, [&](const std::string& workload) {
    return VariantPair{workload, before, after, example};
  });
}

}  // namespace

const std::vector<CodingChange>& suite_changes() {
  static const std::vector<CodingChange> changes{
      {"Choose an MDRangePolicy's tile, by trying",
       in_each({"stencil", "stencil3d", "lbm", "transpose", "matmul"}, "mdrange", "mdrange-tiled")},
      {"Reduce over a flat range, or with a large tile",
       {{"reduce2d", "mdrange", "range", "flat-reduction"},
        {"minloc", "mdrange", "range", "flat-reduction"},
        {"reduce2d", "mdrange", "mdrange-tiled"},
        {"minloc", "mdrange", "mdrange-tiled"}}},
      {"Add a complex number's parts separately",
       {{"deposit", "range", "range-parts", "complex-parts"}}},
      {"Keep Views from step to step", {{"temporaries", "range", "tuned", "kept-views"}}},
      {"Allocate Views WithoutInitializing", {{"temporaries", "range", "range-uninitialised"}}},
      {"Keep neighbouring cells adjacent in memory",
       {{"lbm", "mdrange-right", "mdrange-tiled", "layout"}}},
      {"Size a thread's arrays at compile time",
       {{"batched", "range", "registers", "fixed-arrays"}}},
      {"Replay short kernels as a graph", {{"launch", "range", "graph", "graph"}}},
      {"Do not fence after each kernel", {{"launch", "fenced", "range", "fences"}}},
      {"Launch a large functor with HintLightWeight", {{"launch", "large", "large-light"}}},
      {"Try a lower occupancy in a kernel that gathers", {{"spmv", "range", "range-occupancy"}}},
      {"Count in 32 bits where they suffice",
       {{"spmv", "range-i64", "range", "narrow-indices"},
        {"stencil3d", "mdrange-i64", "mdrange-tiled"},
        {"triad", "range-i64", "range-i32"}}},
      {"Sort into cells with a BinSort that you keep",
       {{"sort", "sort-by-key", "bin-sort", "bin-sort"}}},
      {"Draw random numbers from a counter",
       {{"lookup", "range-pool", "range-counter", "counter-draws"},
        {"lookup", "tuned-pool", "tuned", "counter-draws"}}},
      {"Choose a loop's block size with a TeamPolicy",
       in_each({"vecadd", "clear", "copy", "triad"}, "range", "team")},
      {"Copy a thin subview with your own kernel", {{"halo", "deep-copy", "team", "face-kernel"}}},
      {"Reduce under a TeamPolicy", in_each({"dot", "cg"}, "range", "team")},
      {"Mark Views Restrict",
       {{"spmv", "range", "range-restrict", "restrict"},
        {"stencil3d", "mdrange-tiled", "mdrange-restrict", "restrict"}}},
      {"Mark Views RandomAccess", {{"spmv", "range", "range-random-access", "random-access"}}},
      {"Use a ScatterView for atomics",
       {{"histogram", "range", "scatter-view", "scatter-view"},
        {"deposit", "range-parts", "scatter-view", "scatter-view"}}},
      {"Fix a View's last extent", {{"lbm", "mdrange-tiled", "mdrange-fixed", "fixed-extent"}}},
      {"Force full occupancy with LaunchBounds",
       {{"stencil3d", "mdrange-tiled", "mdrange-bounds"}}},
      {"Set a StaticBatchSize", {{"triad", "range-i64", "range-batched"}}}};
  return changes;
}

Names example_code(const std::string& example, const std::string& side) {
  const std::string opening = fmt::format("// [{} {}]", example, side);
  Names code;
  std::size_t indent = std::string::npos;
  for (const std::string& line : split(rule_examples().front().text, "\n")) {
    if (indent == std::string::npos) {
      indent = line.find(opening);
    } else if (trim(line) == "// [end]") {
      break;
    } else {
      code.push_back(line.substr(std::min(indent, line.size())));
    }
  }
  return code;
}

}  // namespace study
