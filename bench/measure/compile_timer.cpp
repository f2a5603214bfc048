#include "bench/measure/compile_timer.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <fstream>

#include "bench/base/ending.hpp"
#include "bench/base/error.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/paths.hpp"
#include "bench/base/progress.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/this_build.hpp"
#include "bench/plan/host_system.hpp"
#include "bench/trace/program_run.hpp"
#include "bench/trace/shared_folder.hpp"

namespace study {
namespace {

namespace fs = std::filesystem;

// The line through these two gives the cost of a file and that of a kernel.
constexpr std::array kernel_counts{3, 60};

struct Interrupted {
  int signal;
};

class Project {
 public:
  Project() {
    for (const auto& [name, text] : build_cost_project())
      std::ofstream(folder_.path() / name) << text;
    run({"cmake", "-S", folder_.path(), "-B", build_, "-DCMAKE_BUILD_TYPE=None",
         fmt::format("-DKERNEL_COUNTS={};{}", kernel_counts[0], kernel_counts[1]),
         "-Dstudy_DIR=" + package_folder().string()});
  }

  // Kokkos's version and space, and the versions of the two compilers.
  Names facts() const { return split(read_file(build_ / "facts.txt"), "\n"); }

  void compile(Compilation& compilation) const {
    const std::string program = fmt::format("{}-{}-{}", name_of(compilation.impl),
                                            name_of(compilation.build), compilation.kernels);
    const fs::path object = build_ / "CMakeFiles" / (program + "-object.dir") /
                            (compilation.impl == Impl::native ? "native.cu.o" : "kokkos.cpp.o");
    fs::remove(object);
    const rusage used = run({"cmake", "--build", build_, "--target", program + "-object"});
    const auto in_us = [](timeval time) {
      return 1e6 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec);
    };
    compilation.cpu_samples.push_back(in_us(used.ru_utime) + in_us(used.ru_stime));
    compilation.peak_bytes =
        std::max(compilation.peak_bytes, 1024 * static_cast<double>(used.ru_maxrss));
    if (compilation.program_bytes > 0) return;
    run({"cmake", "--build", build_, "--target", program});
    compilation.object_bytes = static_cast<double>(fs::file_size(object));
    compilation.program_bytes = static_cast<double>(fs::file_size(build_ / program));
  }

 private:
  // A child's peak memory starts at its parent's, which is large here. So a shell starts the
  // command and leaves it, and this process adopts it.
  rusage run(const Names& command) const {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const Names shell{"/bin/sh", "-c", R"((sh -c '"$@" && : >"$0"' "$0" "$@" 2>&1 &) | cat)",
                      done_};
    fs::remove(done_);
    // A compiler's cache would hide the cost.
    const auto [ended, output] = runner_.output_of({chained<std::string>({shell, command}),
                                                    {{"CCACHE_DISABLE", "1"},
                                                     {"CMAKE_CXX_COMPILER_LAUNCHER", ""},
                                                     {"CMAKE_CUDA_COMPILER_LAUNCHER", ""}}});
    rusage used{};
    wait4(-1, nullptr, 0, &used);
    if (ended.interruption != 0) throw Interrupted{ended.interruption};
    if (fs::exists(done_)) return used;
    const std::size_t error = output.find("CMake Error");
    throw Error(ExitCode::failed, "the program of build-cost could not be built:\n{}",
                shortened(output.substr(error == std::string::npos ? 0 : error), 2000));
  }

  ProgramRunner runner_;
  SharedFolder folder_{fs::temp_directory_path()};
  fs::path build_ = folder_.path() / "build";
  fs::path done_ = folder_.path() / "done";
};

void describe_toolchain(Context& context, const Names& facts) {
  context.kokkos_version = facts.at(0);
  context.kokkos_space = facts.at(1);
  context.build.cxx_compiler = facts.at(2);
  context.build.cuda_compiler = facts.at(3).empty() ? "" : "nvcc " + facts.at(3);
}

std::vector<Compilation> planned_compilations(bool with_cuda) {
  std::vector<Compilation> all;
  for (const BuildKind build : {BuildKind::release, BuildKind::debug, BuildKind::checked}) {
    for (const int kernels : kernel_counts) {
      if (with_cuda && build != BuildKind::checked) all.push_back({Impl::native, build, kernels});
      all.push_back({Impl::kokkos, build, kernels});
    }
  }
  return all;
}

}  // namespace

Results time_compilations(const Settings& settings, int& interruption) {
  Results results{.context = {.backend = Backend::host,
                              .device = cpu_info(),
                              .cpu = cpu_info(),
                              .build = {build_info().version, build_info().commit},
                              .note = settings.note,
                              .date = date_now(),
                              .rounds = settings.rounds,
                              .margin_percent = settings.margin_percent}};
  try {
    const Project project;
    describe_toolchain(results.context, project.facts());
    auto compilations = planned_compilations(!results.context.build.cuda_compiler.empty());
    for (int round = 1; round <= settings.rounds; ++round) {
      notice("compiling {} files, round {} of {}", compilations.size(), round, settings.rounds);
      for (Compilation& each : compilations) project.compile(each);
      results.compilations = compilations;
    }
    results.complete = true;
  } catch (const Interrupted& interrupted) {
    interruption = interrupted.signal;
  }
  return results;
}

}  // namespace study
