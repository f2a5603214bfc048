#include "bench/results/migration.hpp"

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

// Up to 0.2, the suite's files held no declarations. These are what its variants then measured, so
// they stay as they are when a workload changes.
void declare_as_in_0_2(Results& results) {
  using enum Form;
  static const std::vector<DeclaredWorkload> workloads{
      {"batched", "small dense solves"},
      {"cg", "conjugate gradients"},
      {"clear", "zeroing an array"},
      {"copy", "array copy", flat_loop},
      {"deposit", "atomic particle deposit", none, "range-parts"},
      {"dot", "dot product", flat_reduction},
      {"halo", "halo packing"},
      {"histogram", "atomic histogram"},
      {"launch", "empty kernel launches", short_launch},
      {"lbm", "lattice-Boltzmann step", loop_3d},
      {"lookup", "Monte Carlo table look-ups", none, "range-counter"},
      {"matmul", "dense matrix product"},
      {"minloc", "reduction over a 3-D grid", grid_reduction},
      {"reduce2d", "sum over a 2-D grid", grid_reduction},
      {"scan", "prefix sum", scan},
      {"sort", "sorting particles into cells", none, "team"},
      {"spmv", "sparse matrix-vector product"},
      {"stencil", "stencil on a 2-D grid", loop_2d},
      {"stencil3d", "stencil on a 3-D grid", loop_3d},
      {"temporaries", "work arrays in a time step", none, "range-uninitialised"},
      {"transpose", "matrix transpose"},
      {"triad", "STREAM triad", flat_loop},
      {"vecadd", "vector addition", flat_loop}};
  static const std::vector<std::pair<DeclaredRule, std::string>> rules{
      {{"Give an MDRangePolicy a tile", "mdrange", "mdrange-tiled", "tile",
        "a loop with the default tile"},
       "stencil stencil3d lbm transpose matmul"},
      {{"Reduce over a flat range, or with a large tile", "mdrange", "range", "flat-reduction",
        "a reduction over an MDRangePolicy"},
       "reduce2d minloc"},
      {{"Reduce over a flat range, or with a large tile", "mdrange", "mdrange-tiled"},
       "reduce2d minloc"},
      {{"Add a complex number's parts separately", "range", "range-parts", "complex-parts",
        "an atomic_add of a complex number"},
       "deposit"},
      {{"Keep Views from step to step", "range-uninitialised", "tuned", "kept-views"},
       "temporaries"},
      {{"Allocate Views WithoutInitializing", "range", "range-uninitialised", "",
        "a new View that is then overwritten"},
       "temporaries"},
      {{"Keep neighbouring cells adjacent in memory", "mdrange-right", "mdrange-tiled", "layout"},
       "lbm"},
      {{"Size a thread's arrays at compile time", "range", "registers", "fixed-arrays"}, "batched"},
      {{"Replay short kernels as a graph", "range", "graph", "graph"}, "launch"},
      {{"Do not fence after each kernel", "fenced", "range", "fences"}, "launch"},
      {{"Launch a large functor with HintLightWeight", "large", "large-light"}, "launch"},
      {{"Try a lower occupancy in a kernel that gathers", "range", "range-occupancy"}, "spmv"},
      {{"Count in 32 bits where they suffice", "range-i64", "range", "narrow-indices"}, "spmv"},
      {{"Count in 32 bits where they suffice", "mdrange-i64", "mdrange-tiled"}, "stencil3d"},
      {{"Count in 32 bits where they suffice", "range-i64", "range-i32"}, "triad"},
      {{"Sort into cells with a BinSort that you keep", "sort-by-key", "bin-sort", "bin-sort",
        "sort_by_key of particles by cell"},
       "sort"},
      {{"Draw random numbers from a counter", "range-pool", "range-counter", "counter-draws",
        "a random pool for a single draw"},
       "lookup"},
      {{"Draw random numbers from a counter", "tuned-pool", "tuned", "counter-draws"}, "lookup"},
      {{"Choose a loop's block size with a TeamPolicy", "range", "team", "",
        "a RangePolicy that only streams arrays"},
       "vecadd clear copy triad"},
      {{"Copy a thin subview with your own kernel", "deep-copy", "team", "face-kernel",
        "a deep_copy of a thin subview"},
       "halo"},
      {{"Reduce under a TeamPolicy", "range", "team"}, "dot cg"},
      {{"Mark Views Restrict", "range", "range-restrict", "restrict", "", true}, "spmv"},
      {{"Mark Views Restrict", "mdrange-tiled", "mdrange-restrict", "restrict", "", true},
       "stencil3d"},
      {{"Mark Views RandomAccess", "range", "range-random-access", "random-access", "", true},
       "spmv"},
      {{"Use a ScatterView for atomics", "range", "scatter-view", "scatter-view"}, "histogram"},
      {{"Use a ScatterView for atomics", "range-parts", "scatter-view", "scatter-view"}, "deposit"},
      {{"Fix a View's last extent", "mdrange-tiled", "mdrange-fixed", "fixed-extent"}, "lbm"},
      {{"Force full occupancy with LaunchBounds", "mdrange-tiled", "mdrange-bounds"}, "stencil3d"},
      {{"Set a StaticBatchSize", "range-i64", "range-batched"}, "triad"},
      // It measures nothing, and keeps a rewrite that shares the first port's twin from being a
      // rule.
      {{"None", "range", ""}, "scan"}};
  const Names ran = kernels_of(results);
  results.workloads = all_where(workloads, [&](auto& each) { return contains(ran, each.name); });
  for (const auto& [rule, kernels] : rules) {
    for (const std::string& kernel : split(kernels, " ")) {
      if (contains(ran, kernel)) results.rules.push_back({rule, kernel});
    }
  }
}

// The first port with a chosen tile used to be known by its name alone, as in "mdrange-tiled".
void name_bases_of_tiled_rows(Results& results) {
  const auto policy_type = [](const Row& row) { return split(row.policy, "<").front(); };
  std::map<Case, const Row*> first_ports;
  for (const Row& row : results.rows) {
    if (row.impl == Impl::kokkos && row.as_written) first_ports.emplace(row.of, &row);
  }
  for (Row& row : results.rows) {
    if (row.impl != Impl::kokkos || !first_ports.contains(row.of)) continue;
    const Row& port = *first_ports.at(row.of);
    if (row.based_on.empty() && row.twin.empty() && !row.block.automatic() &&
        row.variant.starts_with(port.variant + "-") && policy_type(row) == policy_type(port))
      row.based_on = port.variant;
  }
}

bool was_bound_by_memory(const Case& of) {
  static const Names regular{"clear",   "copy",      "dot",       "histogram", "reduce2d",
                             "stencil", "stencil3d", "transpose", "triad",     "vecadd"};
  return contains(regular, of.kernel) || (of.kernel == "spmv" && of.input == "27-point");
}

// The first release counted only the launches of up to 5 us that came within 20 us of another.
void add_back_to_back(TracedWork& work) {
  for (Kernel& kernel : work.kernels) {
    if (kernel.back_to_back.empty() && kernel.chained > 0)
      kernel.back_to_back = {{5, 20, kernel.chained, kernel.chained_us}};
  }
}

}  // namespace

void migrate(const JsonField& json, Row& row) {
  if (json["backend"].is_null() && row.impl == Impl::host) row.backend = Backend::host;
  if (json["counts_launches"].is_null()) row.counts_launches = !json["per_launch_us"].is_null();
  if (json["should_reach_ceiling"].is_null())
    row.should_reach_ceiling = was_bound_by_memory(row.of);
}

void migrate(const JsonField& file, Results& results) {
  if (file["context"]["margin_percent"].is_null()) results.context.margin_percent = 2;
  for (Row& row : results.rows) {
    if (results.context.backend == Backend::host) row.backend = Backend::host;
  }
  if (!file["workloads"].is_null()) return;
  declare_as_in_0_2(results);
  name_bases_of_tiled_rows(results);
}

void migrate(Trace& trace) {
  for (Program& program : trace.programs) {
    add_back_to_back(program.work);
    for (Process& process : program.processes) add_back_to_back(process.work);
    // A file that another tool wrote may give only its kernels.
    Activity& activity = program.work.activity;
    if (activity.working_us() > 0) continue;
    for (const Kernel& kernel : program.work.kernels) activity.kernel_us += kernel.total_us;
  }
}

}  // namespace study
