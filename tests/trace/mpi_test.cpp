// Ranks of a real MPI, whose calls are timed, and its other nodes.
#include "tests/support/traces.hpp"

namespace study::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A slow reduction stands for a slow network.
constexpr auto exchange = R"(
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>
static MPI_Op slow;
static void delay(void* a, void* b, int* n, MPI_Datatype* type) { usleep(atoi(getenv("DELAY_US"))); }
static void finish(void) { MPI_Finalize(); }
__attribute__((constructor)) static void start(void) {
  MPI_Init(0, 0);
  MPI_Op_create(delay, 1, &slow);
  atexit(finish);
}
void exchange(void) {
  int rank, got = -1, sum;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, slow, MPI_COMM_WORLD);
  MPI_Sendrecv(&rank, 1, MPI_INT, 1 - rank, 7, &got, 1, MPI_INT, 1 - rank, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (got != 1 - rank) abort();
})";

struct Library {
  const char* name;
  const char* launcher;
  const char* linking;  // so that both bound and unbound calls are tried
};

std::ostream& operator<<(std::ostream& out, const Library& library) { return out << library.name; }

class Mpi : public TracingTest, public testing::WithParamInterface<Library> {
 protected:
  void SetUp() override {
    TracingTest::SetUp();
    write("exchange.c", exchange);
    if (shell(fmt::format("mpicc.{} -shared -fPIC {} exchange.c -o exchange.so", GetParam().name,
                          GetParam().linking))
            .code != 0)
      GTEST_SKIP() << "needs mpicc." << GetParam().name;
  }

  // The second rank's kernel takes that much longer.
  Finished trace_ranks(int delay_us, int longer_us) const {
    return script(
        fmt::format("export EXCHANGE=$PWD/exchange.so DELAY_US={} OMPI_ALLOW_RUN_AS_ROOT=1 "
                    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1\n"
                    "\"$study\" trace --out t.json -- {} -n 2 bash -c 'exec stepping steps=10 "
                    "kernel_us=$((20000 + {} * ${{OMPI_COMM_WORLD_RANK:-$PMI_RANK}}))'",
                    delay_us, GetParam().launcher, longer_us));
  }
};

TEST_P(Mpi, CallsAreTheirOwnPartOfAStep) {
  const Finished run = trace_ranks(60000, 0);
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out, AllOf(HasSubstr("time loop: waiting in MPI"), HasSubstr("1. mpi-wait"),
                             HasSubstr("MPI_Allreduce  step #")));
  std::map<std::string, Index> calls;
  const Trace trace = saved();
  for (const Operation& each : trace.programs[0].work.operations) {
    if (each.kind == OperationKind::mpi) calls[each.name + " in " + each.region] += each.count;
  }
  EXPECT_THAT(calls, ElementsAre(testing::Pair("MPI_Allreduce in step #", 20),
                                 testing::Pair("MPI_Sendrecv in step #", 20)));
}

TEST_P(Mpi, ASlowRankIsNamedWithItsKernel) {
  const Finished run = trace_ranks(0, 80000);
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("1. imbalance (app::Flux"), HasSubstr("the slowest, rank 1,")));
}

INSTANTIATE_TEST_SUITE_P(
    Both, Mpi,
    testing::Values(Library{"openmpi", "mpirun.openmpi --oversubscribe --bind-to none", ""},
                    Library{"mpich", "mpirun.mpich", "-fno-plt -Wl,-z,now"}),
    testing::PrintToStringParamName());

class OtherNodes : public TracingTest {};

TEST_F(OtherNodes, OfOpenMpiGetTheCollector) {
  if (shell("mpirun --version | grep 'Open MPI'").code != 0) GTEST_SKIP() << "needs Open MPI";
  // The other node is this machine, behind a stand-in for ssh that passes on no variable.
  write("bin/far",
        "#!/bin/bash\nwhile [[ $1 == -* ]]; do shift; done; shift\nexec env -i PATH=\"$PATH\" "
        "HOME=/ sh -c \"$*\"");
  const auto traced = [&](const char* folder_of_the_trace, const char* own_variables) {
    const Finished run = script(fmt::format(R"(
      chmod +x bin/far; plain=$(mktemp -d); trap 'rm -r "$plain"' EXIT; cp bin/far "$plain"
      export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_plm_rsh_agent=$plain/far OWN=mine
      "$study" trace --out "{0}/far.json" -- mpirun {1} --host 127.0.0.2 -n 1 sh -c 'scripted launch=$OWN' &&
      cp "{0}/far.json" t.json)",
                                            folder_of_the_trace, own_variables));
    EXPECT_EQ(run.code, 0) << run.errors;
    return launches();
  };
  const auto its_kernel = ElementsAre(testing::Pair("mine", 3));
  EXPECT_THAT(traced("$plain", "-x OWN"), its_kernel);
  EXPECT_THAT(traced("$plain", "--mca mca_base_env_list OWN"), its_kernel);
  EXPECT_THAT(traced("$PWD", "-x OWN"), its_kernel);  // which has a space
}

class Pals : public TracingTest {};

TEST_F(Pals, RanksAreToldApartWithoutACount) {
  const auto ranks = [&] {
    return mapped(saved().programs[0].processes,
                  [](const Process& each) { return std::pair(each.rank, each.ranks); });
  };
  const auto all_three = ElementsAre(std::pair(0, 3), std::pair(1, 3), std::pair(2, 3));
  ASSERT_EQ(trace("-- sh -c 'for i in 0 1 2; do PALS_RANKID=$i scripted launch=a; done'").code, 0);
  EXPECT_THAT(ranks(), all_three);
  const Finished around = script(R"(set -e; for i in 0 1 2; do
      PALS_RANKID=$i PALS_LOCAL_RANKID=0 "$study" trace --out r.json -- scripted launch=a; done
    "$study" merge r.rank-{0,1,2}.json --out t.json)");
  ASSERT_EQ(around.code, 0) << around.errors;
  EXPECT_THAT(ranks(), all_three);
}

}  // namespace
}  // namespace study::test
