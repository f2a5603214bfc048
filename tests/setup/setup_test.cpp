// The launcher and the pinned-release step, on a tiny project and archive that the tests make.
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

class Release : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    // While the file `hold` exists, installing stops halfway and says so.
    write("tiny/CMakeLists.txt", R"cmake(cmake_minimum_required(VERSION 3.25)
      project(tiny NONE)
      install(FILES CLI11Config.cmake DESTINATION share/cmake/CLI11)
      install(CODE "execute_process(COMMAND sh -c [[echo >>installs; while [ -e hold ]; do touch held; sleep 0.05; done]]
                                    WORKING_DIRECTORY \"$ENV{folder}\")"))cmake");
    write("tiny/CLI11Config.cmake", "");
    ASSERT_EQ(shell("tar czf tiny.tgz tiny").code, 0);
  }

  Finished with_archive(const std::string& script) const {
    return shell(R"(url=file://${folder// /%20}/tiny.tgz; hash=$(sha256sum <tiny.tgz | cut -c1-64)
                    install() { "$source/setup/install-release" "$url" "$hash" "$folder/cache/tiny"; }
                    )" +
                 script);
  }

  bool installed() const { return exists("cache/tiny/share/cmake/CLI11/CLI11Config.cmake"); }
};

TEST_F(Release, InstallsOnceEvenWhenStartedTwice) {
  const Finished run = with_archive("install & install && wait $! && install");
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_TRUE(installed());
  EXPECT_EQ(read("installs"), "\n");
}

TEST_F(Release, ABadHashInstallsNothing) {
  const Finished run = with_archive("echo x >>tiny.tgz; install");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.errors, HasSubstr("not the pinned"));
  EXPECT_FALSE(exists("cache/tiny"));
}

TEST_F(Release, AnUnreachableOneHasItsOwnExitCode) {
  const Finished run = with_archive("rm tiny.tgz; install");
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.errors, HasSubstr("cannot reach"));
  EXPECT_FALSE(exists("cache/tiny"));
}

TEST_F(Release, AKilledInstallLeavesNothingHalfDone) {
  with_archive(
      "touch hold; set -m; TMPDIR=$folder install &\n"
      "until [[ -e held ]] || ! kill -0 $!; do sleep 0.05; done; kill -KILL -- -$!; rm hold");
  ASSERT_TRUE(exists("held"));
  EXPECT_FALSE(exists("cache/tiny"));
  EXPECT_EQ(with_archive("install").code, 0);
  EXPECT_TRUE(installed());
}

// The real launcher, over a project whose one dependency is the tiny archive.
class Launcher : public Release {
 protected:
  void SetUp() override {
    Release::SetUp();
    write("clone/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
      project(study NONE)
      find_package(CLI11 CONFIG QUIET NO_DEFAULT_PATH PATHS "${CLI11_ROOT}")
      if(NOT CLI11_FOUND)
        file(WRITE "${PROJECT_BINARY_DIR}/missing-dependencies.txt" "CLI11\n")
        message(FATAL_ERROR missing)
      endif()
      file(WRITE "${PROJECT_BINARY_DIR}/kokkos-devices.txt" OPENMP)
      set(Kokkos_DIR "$ENV{Kokkos_ROOT}${Kokkos_ROOT}" CACHE PATH "")
      file(WRITE "${PROJECT_BINARY_DIR}/out/study" "#!/bin/sh\necho ${STUDY_BACKEND}${CMAKE_CUDA_ARCHITECTURES}${STUDY_KOKKOS_VERSION} \"$@\"")
      file(CHMOD "${PROJECT_BINARY_DIR}/out/study" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
      add_custom_target(program COMMAND cp out/study .)
      add_custom_target(study COMMAND sh -c "echo >>../../../builds" VERBATIM DEPENDS program))");
    write("bin/nvidia-smi", "#!/bin/sh\necho 8.0");
    ASSERT_EQ(
        with_archive(
            R"(cd clone; cp -r "$source"/{study,setup} .; mkdir -p bench cmake common examples/{starter,build-cost} kokkos native
                              sed -i "s|^CLI11 .*|CLI11 $url $hash|" setup/pinned.txt; chmod +x ../bin/*)")
            .code,
        0);
  }

  Finished start(const std::string& script) const {
    return shell("unset ${!STUDY_*} Kokkos_ROOT; export CUDA_VISIBLE_DEVICES=; " + script);
  }
};

TEST_F(Launcher, GetsWhatIsMissingAndBuildsOnlyWhenNeeded) {
  const Finished first = start("clone/study run & clone/study run; wait $!");
  EXPECT_EQ(first.out, "host run\nhost run\n") << first.errors;
  EXPECT_EQ(read("builds"), "\n");
  EXPECT_EQ(start("clone/study").errors, "");
  start("sleep 0.05; touch clone/native/new.cu; clone/study");
  EXPECT_EQ(read("builds"), "\n\n");
}

TEST_F(Launcher, LeavesALaunchersDescriptorAloneWhileItHoldsItsLock) {
  EXPECT_EQ(shell(R"(exec 9>socket; . "$source/setup/messages.sh"
                     wait_for_lock lock it; release_lock; echo alive >&9)")
                .code,
            0);
  EXPECT_EQ(read("socket"), "alive\n");
}

TEST_F(Launcher, ABuildFromALoginNodeServesAComputeNode) {
  ASSERT_EQ(start("Kokkos_ROOT=/modules/kokkos clone/study setup --arch 80").code, 0);
  const Finished run =
      start("rm tiny.tgz; CUDA_VISIBLE_DEVICES=0 PATH=$folder/bin:$PATH clone/study list");
  EXPECT_EQ(run.out, "cuda80 list\n");
  EXPECT_EQ(run.errors, "");
}

TEST_F(Launcher, AModuleSwapBuildsAgainAndKeepsTheKokkos) {
  write("cuda12/nvcc", "#!/bin/sh\necho 12");
  write("cuda13/nvcc", "#!/bin/sh\necho 13");
  ASSERT_EQ(
      start("chmod +x cuda*/*; PATH=$folder/cuda12:$PATH Kokkos_ROOT=/site/kokkos clone/study")
          .code,
      0);
  EXPECT_EQ(start("PATH=$folder/cuda12:$PATH clone/study; PATH=/usr/bin:/bin clone/study").errors,
            "");
  EXPECT_THAT(start("PATH=$folder/cuda13:$PATH clone/study").errors,
              HasSubstr("the compilers have changed"));
  EXPECT_EQ(read("builds"), "\n\n");
  EXPECT_THAT(read("clone/build/host/CMakeCache.txt"), HasSubstr("Kokkos_DIR:PATH=/site/kokkos"));
}

TEST_F(Launcher, APinnedKokkosGetsABuildOfItsOwn) {
  EXPECT_THAT(start("clone/study setup --kokkos 4.7.1").errors,
              HasSubstr("build/host-kokkos-4.7.01/study"));
  EXPECT_THAT(start("STUDY_KOKKOS=4.7.01 clone/study list"),
              testing::FieldsAre(0, "host4.7.01 list\n", ""));
  EXPECT_EQ(start("clone/study list").out, "host list\n");
  EXPECT_THAT(start("clone/study setup --kokkos=4.6"),
              testing::FieldsAre(2, "", HasSubstr("5.2.2 5.1.1 5.0.2")));
}

// Files stand where the folders should be, which stops root too.
TEST_F(Launcher, ACheckoutThatCannotBeWrittenNamesBothVariables) {
  const auto names_both = testing::FieldsAre(1, "", HasSubstr("STUDY_BUILD_DIR and STUDY_CACHE"));
  EXPECT_THAT(start("touch clone/{build,.deps}; clone/study"), names_both);
  EXPECT_THAT(start("STUDY_BUILD_DIR=own/build/host clone/study"), names_both);
  EXPECT_EQ(start("STUDY_BUILD_DIR=own/build/host STUDY_CACHE=own/cache clone/study run").out,
            "host run\n");
}

TEST_F(Launcher, TheBackendChoosesTheBuild) {
  write("cpu.toml",
        "\xEF\xBB\xBF"
        "backend = \"Host\" # no GPU\r\n");
  EXPECT_THAT(start("STUDY_ARCH=80 clone/study --config cpu.toml").out,
              testing::StartsWith("host"));
  EXPECT_THAT(start("STUDY_ARCH=80 clone/study --config cpu.toml --backend=cuda").out,
              testing::StartsWith("cuda80"));
  for (const char* line :
       {"run.backend = 'host'", R"("backend" = "host")", "run = {seed = 2, backend = 'host'}"}) {
    write("other.toml", line);
    EXPECT_THAT(start("STUDY_ARCH=80 clone/study --config other.toml").out,
                testing::StartsWith("host"))
        << line;
  }
  EXPECT_EQ(start("clone/study setup --arch hopper").code, 2);
}

}  // namespace
}  // namespace study::test
