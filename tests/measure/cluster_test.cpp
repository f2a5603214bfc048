// Shards, ranks and merging.
#include <map>
#include <random>

#include "bench/base/text.hpp"
#include "bench/cli/options/ranks.hpp"
#include "bench/cli/options/values.hpp"
#include "bench/results/results_file.hpp"
#include "bench/results/suite/joining.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/synthetic.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

Settings place_under(const std::map<std::string, std::string>& variables, Shard shard = {}) {
  Settings settings{.shard = shard};
  take_place(settings, launcher_rank([&](const char* name) {
               return variables.contains(name) ? variables.at(name).c_str() : nullptr;
             }));
  return settings;
}

TEST(Ranks, ComeFromTheLauncherAndBindByTheirPlaceOnTheNode) {
  const Settings srun =
      place_under({{"SLURM_PROCID", "5"}, {"SLURM_STEP_NUM_TASKS", "8"}, {"SLURM_LOCALID", "1"}});
  EXPECT_EQ(srun.shard, (Shard{5, 8}));
  EXPECT_EQ(srun.gpu_slot, 1);
  const Settings mpirun_in_a_job = place_under({{"SLURM_PROCID", "0"},
                                                {"SLURM_STEP_NUM_TASKS", "2"},
                                                {"SLURM_LOCALID", "0"},
                                                {"OMPI_COMM_WORLD_RANK", "6"},
                                                {"OMPI_COMM_WORLD_SIZE", "8"},
                                                {"OMPI_COMM_WORLD_LOCAL_RANK", "2"}});
  EXPECT_EQ(mpirun_in_a_job.shard, (Shard{6, 8}));
  EXPECT_EQ(mpirun_in_a_job.gpu_slot, 2);
}

TEST(Ranks, UnderFluxBindByItsLocalRankEvenInsideASlurmJob) {
  std::map<std::string, std::string> variables{
      {"SLURM_PROCID", "1"},   {"SLURM_STEP_NUM_TASKS", "2"}, {"SLURM_LOCALID", "0"},
      {"FLUX_TASK_RANK", "6"}, {"FLUX_JOB_SIZE", "8"},        {"FLUX_TASK_LOCAL_ID", "3"}};
  for (int with_pmi = 0; with_pmi < 2; ++with_pmi) {
    EXPECT_EQ(place_under(variables).shard, (Shard{6, 8}));
    EXPECT_EQ(place_under(variables).gpu_slot, 3);
    variables.insert({{"PMI_RANK", "6"}, {"PMI_SIZE", "8"}});
  }
}

TEST(Ranks, UnderPalsDivideARunOnlyWithACount) {
  std::map<std::string, std::string> variables{{"PALS_RANKID", "5"}, {"PALS_LOCAL_RANKID", "1"}};
  EXPECT_THROW(place_under(variables), BadInput);
  variables["PMI_SIZE"] = "8";
  EXPECT_EQ(place_under(variables).shard, (Shard{5, 8}));
  EXPECT_EQ(place_under(variables).gpu_slot, 1);
  EXPECT_EQ(place_under({{"PALS_RANKID", "0"}, {"PALS_LOCAL_SIZE", "1"}}).shard, Shard{});
}

TEST(Ranks, ABatchScriptWithoutSrunRunsTheWholePlan) {
  EXPECT_EQ(place_under({{"SLURM_PROCID", "0"}, {"SLURM_NTASKS", "8"}}).shard, Shard{});
}

TEST(Ranks, DivideAnArrayTasksShardAgain) {
  EXPECT_EQ(place_under({{"PMI_RANK", "1"}, {"PMI_SIZE", "2"}}, {2, 3}).shard, (Shard{5, 6}));
  EXPECT_EQ(place_under({}, {2, 3}).gpu_slot, 2);
}

TEST(Ranks, BadNumbersAreRefused) {
  EXPECT_THAT(refusal([] {
                place_under({{"PMI_RANK", "2"}, {"PMI_SIZE", "2"}});
              }),
              HasSubstr("PMI_RANK"));
  EXPECT_THAT(refusal([] { parse_shard("2/2"); }), HasSubstr("counts from 0"));
  for (const char* text : {"1", "0/0", "-1/2", "a/b", "1/2/3", "/"})
    EXPECT_THAT(refusal([&] { parse_shard(text); }), HasSubstr("--shard"));
}

std::vector<ResultsFile> shards_of(int cases, int count) {
  std::vector<ResultsFile> files;
  for (int index = 0; index < count; ++index) {
    Results shard{.complete = true, .context = gpu_context()};
    shard.context.plan = "plan";
    shard.context.shard = {index, count};
    shard.context.ceilings_gbps[0] = 1000 + index;
    for (int size = 0; size < cases; ++size) {
      if (shard.context.shard.holds(size))
        shard.rows.emplace_back(timed_row(Impl::native, "a", {}, 1)).of.size = {size};
    }
    files.push_back({fmt::format("{}.json", index), shard});
  }
  return files;
}

TEST(Merge, GivesEveryCaseOnceInOrderWithItsOwnCeilings) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 100; ++trial) {
    const int cases = static_cast<int>(random() % 20);
    const int count = 1 + static_cast<int>(random() % 7);
    auto files = shards_of(cases, count);
    std::shuffle(files.begin(), files.end(), random);
    const Results merged = merge_shards(files);
    ASSERT_EQ(std::ssize(merged.rows), cases);
    for (int i = 0; i < cases; ++i) {
      EXPECT_EQ(merged.rows[i].of.size[0], i);
      EXPECT_EQ(merged.context.part_of(merged.rows[i]).ceilings_gbps[0], 1000 + i % count);
    }
  }
}

TEST(Merge, NamesEveryShardThatIsMissingRepeatedOrForeign) {
  auto files = shards_of(9, 5);
  files[0].results.context.plan = "other";
  files[2] = {"copy.json", files[1].results};
  const std::string message = refusal([&] { merge_shards(files); });
  EXPECT_THAT(message, HasSubstr("0.json is from another plan"));
  EXPECT_THAT(message, HasSubstr("shard 1 of 5 is repeated: 1.json and copy.json"));
  EXPECT_THAT(message, HasSubstr("shards 0 and 2 of 5 are missing"));
}

TEST(Merge, AnIncompleteShardMakesAnIncompleteFile) {
  auto files = shards_of(4, 2);
  files[1].results.complete = false;
  EXPECT_FALSE(merge_shards(files).complete);
}

const std::string plan = " --kernel vecadd,stencil,dot --size 33,64 --rounds 2 --cache warm ";

class Cluster : public InFolder {
 protected:
  void expect_rows_of_a_single_run(const std::string& shards) const {
    const Finished merge = shell(fmt::format(
        "\"$study\"{}--out single.json && \"$study\" merge {} --out merged.json", plan, shards));
    ASSERT_EQ(merge.code, 0) << merge.errors;
    const auto outline = [&](const char* name) {
      const Results results = parse_results(read(name));
      Names lines{fmt::format("{:d}{}{}", results.complete, results.context.command,
                              results.sources.size())};
      for (const Row& row : results.rows)
        lines.push_back(fmt::format("{}{}{} {}", benchmark_name(row), name_of(row.status),
                                    row.cost.bytes, row.samples.size()));
      return lines;
    };
    EXPECT_EQ(outline("merged.json"), outline("single.json"));
  }

  bool has_open_mpi() const { return shell("mpirun --version | grep 'Open MPI'").code == 0; }

  Finished mpirun(const std::string& command) const {
    return shell(
        "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
        "mpirun --oversubscribe --bind-to none -n 2 " +
        command);
  }
};

TEST_F(Cluster, TwoOpenMpiRanksMakeTheRowsOfASingleRun) {
  if (!has_open_mpi()) GTEST_SKIP() << "needs Open MPI";
  const Finished run = mpirun("\"$study\"" + plan + "--out run.json");
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_EQ(shell("ls -A | grep -E 'run|^.study'").out,
            "run.shard-0-of-2.json\nrun.shard-1-of-2.json\n");
  expect_rows_of_a_single_run("run.shard-*.json");
}

TEST_F(Cluster, AFailingRankDoesNotCutTheOthersShort) {
  if (!has_open_mpi()) GTEST_SKIP() << "needs Open MPI";
  // Rank 1 is held until well after rank 0 has failed.
  write("stall-at-200", "");
  write("rank",
        "if ((OMPI_COMM_WORLD_RANK == 0)); then until [[ -s stalled ]]; do sleep 0.02; done\n"
        "  (sleep 5; rm stall-at-200) & fi\n"
        "exec \"$faulty\" --kernel starter --impl kokkos --variant stalls,segfault --size 100,200 "
        "--verify-only --out run.json");
  EXPECT_EQ(mpirun("bash rank").code, 1);
  EXPECT_TRUE(parse_results(read("run.shard-1-of-2.json")).complete);
}

TEST_F(Cluster, ReplicasEachRunTheWholePlan) {
  if (!has_open_mpi()) GTEST_SKIP() << "needs Open MPI";
  ASSERT_EQ(mpirun("\"$study\"" + plan + "--replicate --out run.json").code, 0);
  EXPECT_EQ(rows_by_case(parse_results(read("run.rank-1-of-2.json"))).size(), 8U);
  EXPECT_THAT(study("report run.rank-*.json --format table").out, HasSubstr("among 2"));
  EXPECT_THAT(study("merge run.rank-*.json --out all.json").errors, HasSubstr("is a replica"));
}

TEST_F(Cluster, ArrayTasksThatShareOneNameLoseNothing) {
  ASSERT_EQ(
      shell(fmt::format("for i in 0 1 2; do \"$study\"{}--shard $i/3 --out run.json || exit; done",
                        plan))
          .code,
      0);
  expect_rows_of_a_single_run("run*.json");
}

TEST_F(Cluster, AShardWithNoCaseIsStillAShard) {
  ASSERT_EQ(shell("for i in 0 1; do \"$study\" --size 8 --rounds 1 --shard $i/2 --out $i.json || "
                  "exit; done")
                .code,
            0);
  EXPECT_EQ(study("merge 1.json 0.json --out all.json").code, 0);
  EXPECT_EQ(study("merge 0.json --out none.json").code, 2);
  EXPECT_FALSE(exists("none.json"));
  EXPECT_EQ(study("experiment small-grid --shard 0/2").code, 2);
}

TEST_F(Cluster, TwoRanksOnOneDeviceTakeTurnsAndSaySo) {
  const Finished run = shell(
      "shard() { \"$faulty\" --kernel starter --impl kokkos --variant stalls,witness --size "
      "100,200 --rounds 2 --shard $1/2 --out $1.json; }\n"
      "touch stall-at-100; shard 0 & until [[ -s stalled ]] || ! kill -0 $!; do sleep 0.02; done\n"
      "shard 1 2>log & until grep -qs warning log || ! kill -0 $!; do sleep 0.02; done\n"
      "rm stall-at-100; wait $!; wait");
  EXPECT_THAT(read("log"), HasSubstr("warning: another study process is timing on"));
  EXPECT_EQ(shell("cut -d' ' -f1 runs | uniq").out, "100\n200\n");
}

TEST_F(Cluster, TheSlurmScriptRunsAndMerges) {
  // A stand-in for srun, which gives each task Slurm's variables.
  write("bin/srun",
        "#!/usr/bin/env bash\nwhile [[ $1 == -* ]]; do shift; done\n"
        "for i in 0 1; do SLURM_PROCID=$i SLURM_LOCALID=$i SLURM_STEP_NUM_TASKS=2 \"$@\" || exit; "
        "done");
  const Finished job = shell(
      "chmod +x bin/srun; PATH=$PWD/bin:$PATH SLURM_CPUS_PER_TASK=$(nproc) STUDY=$study bash "
      "\"$source/examples/study.sbatch\" "
      "run" +
      plan);
  ASSERT_EQ(job.code, 0) << job.errors;
  EXPECT_TRUE(exists("run/report.html"));
  expect_rows_of_a_single_run("run/run.shard-*.json");
}

}  // namespace
}  // namespace study::test
