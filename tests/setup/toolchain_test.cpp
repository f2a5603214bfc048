// What a pinned Kokkos is built with, on a tiny archive that only records it, and how the CMake
// modules take the Kokkos and the compilers that a site provides.
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class PinnedKokkos : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("tiny/CMakeLists.txt", R"cmake(cmake_minimum_required(VERSION 3.25)
      project(tiny NONE)
      find_program(nvcc nvcc)
      file(WRITE "$ENV{folder}/given" "${CMAKE_CXX_COMPILER}|${nvcc}|$ENV{CUDA_ROOT}|${CUDAToolkit_ROOT}|"
           "ampere=${Kokkos_ARCH_AMPERE80} debug=${Kokkos_ENABLE_DEBUG} werror=${STUDY_WERROR}.")
      install(FILES CMakeLists.txt DESTINATION share))cmake");
    for (const std::string version : {"12.4", "12.8"}) {
      write("cuda-" + version + "/bin/nvcc", "#!/bin/sh\necho release " + version);
      write("gcc-" + version + "/g++", "#!/bin/sh\necho g++ " + version);
    }
    const Finished pinned = shell(R"sh(
      chmod +x cuda-*/bin/* gcc-*/*; cp -r "$source/setup" .; mkdir 5.2.2; tar czf 5.2.2/k.tgz tiny
      pin="file://${folder// /%20}/5.2.2/k.tgz $(sha256sum <5.2.2/k.tgz | cut -c1-64)"
      printf 'Kokkos %s\nKokkos@5.0.2 %s\n' "$pin" "${pin/5.2.2/5.0.2}x" >setup/pinned.txt)sh");
    ASSERT_EQ(pinned.code, 0) << pinned.errors;
  }

  Finished obtain(const std::string& options, const std::string& variables = "") const {
    return shell("unset ${!STUDY_*}; " + variables +
                 R"( setup/obtain Kokkos "$folder/cache" --arch 80 )"
                 R"(--cxx "$folder/gcc-12.4/g++" --nvcc "$folder/cuda-12.4/bin/nvcc" )" +
                 options);
  }
};

TEST_F(PinnedKokkos, IsGivenTheProjectsCompilersAndOptions) {
  const Finished run = obtain(
      "", "CUDA_ROOT=/stale STUDY_CMAKE_OPTIONS='-DSTUDY_WERROR=ON -DKokkos_ENABLE_DEBUG=ON'");
  ASSERT_EQ(run.code, 0) << run.errors;
  const std::string cuda = (folder / "cuda-12.4").string();
  EXPECT_EQ(read("given"), (folder / "gcc-12.4/g++").string() + "|" + cuda + "/bin/nvcc|" + cuda +
                               "|" + cuda + "|ampere=ON debug=ON werror=.");
}

TEST_F(PinnedKokkos, IsBuiltAgainForAnotherToolchain) {
  const std::string first = obtain("").out;
  EXPECT_THAT(obtain("", "STUDY_CMAKE_OPTIONS=-DSTUDY_WERROR=ON"),
              testing::FieldsAre(0, first, ""));
  for (const Finished& other :
       {obtain(R"(--nvcc "$folder/cuda-12.8/bin/nvcc")"), obtain(R"(--cxx "$folder/gcc-12.8/g++")"),
        obtain("", "STUDY_CMAKE_OPTIONS=-DKokkos_ENABLE_DEBUG=ON")})
    EXPECT_THAT(other, testing::FieldsAre(0, testing::Ne(first), HasSubstr("building")));
}

TEST_F(PinnedKokkos, OfAnotherVersionIsNeverReplacedByDebians) {
  EXPECT_THAT(obtain("--version 5.0.2"),
              testing::FieldsAre(
                  1, "", AllOf(HasSubstr("Kokkos 5.0.2 could not"), Not(HasSubstr("Debian")))));
}

TEST_F(PinnedKokkos, IsNotGuessedForAnUnknownArchitecture) {
  EXPECT_THAT(obtain("--arch 130"),
              testing::FieldsAre(2, "", HasSubstr("compute capability '130'")));
  EXPECT_FALSE(exists("given"));
}

TEST_F(PinnedKokkos, IsOfferedOnlyTheArchitecturesOfItsRelease) {
  for (const std::string arch : {"103", "121"}) {
    EXPECT_THAT(obtain("--version 5.0.2 --arch " + arch),
                testing::FieldsAre(2, "",
                                   AllOf(HasSubstr("Kokkos 5.0.2 cannot be built for compute "
                                                   "capability '" +
                                                   arch),
                                         HasSubstr("90, 100, 120. "))));
    EXPECT_EQ(obtain("--arch " + arch).code, 0);
  }
}

// A project that only configures, against a Kokkos that only describes itself.
class SiteKokkos : public InFolder {
 protected:
  Finished configure(const std::string& variables) const {
    write("kokkos/KokkosConfigVersion.cmake",
          "set(PACKAGE_VERSION 5.0.2)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)");
    write("kokkos/KokkosConfig.cmake", R"cmake(set(Kokkos_ENABLE_CUDA ON)
      set(Kokkos_CUDA_ARCHITECTURES 90)
      add_library(Kokkos::kokkoscore INTERFACE IMPORTED)
      set_target_properties(Kokkos::kokkoscore PROPERTIES INTERFACE_COMPILE_OPTIONS
        "$<$<COMPILE_LANGUAGE:CXX>:-march=x86-64-v2;-mtune=generic>;$<$<COMPILE_LANGUAGE:CXX>:-extended-lambda;-arch=sm_90>"))cmake");
    write("CMakeLists.txt", R"cmake(cmake_minimum_required(VERSION 3.25)
      project(user CXX)
      set(STUDY_BACKEND auto)
      set(STUDY_PACKAGE_KOKKOS "${PROJECT_SOURCE_DIR}/kokkos")
      include("$ENV{source}/cmake/Program.cmake")
      study_use_toolchain()
      message(STATUS "found: ${STUDY_HAS_CUDA} ${CMAKE_CUDA_HOST_COMPILER} ${STUDY_CUDA_FLAGS}."))cmake");
    return shell("unset Kokkos_ROOT CUDAHOSTCXX; " + variables +
                 " cmake -B build -DCMAKE_CUDA_ARCHITECTURES=90");
  }
};

TEST_F(SiteKokkos, KeepsItsCpuFlagsAndMayComeWithNvccWrapperAsCxx) {
  if (shell("command -v nvcc").code != 0) GTEST_SKIP() << "needs nvcc on PATH";
  write("nvcc_wrapper",
        "#!/bin/sh\n[ \"$1\" = --show ] && echo nvcc -ccbin g++ -x cu && exit\nexec g++ \"$@\"");
  const Finished run = configure("chmod +x nvcc_wrapper; CXX=$folder/nvcc_wrapper");
  EXPECT_THAT(
      run.out,
      testing::ContainsRegex(
          "found: ON /.*/g\\+\\+ .*;-Xcompiler=-march=x86-64-v2;-Xcompiler=-mtune=generic\\."))
      << run.errors;
}

}  // namespace
}  // namespace study::test
