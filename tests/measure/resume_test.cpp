// Runs that are killed, stopped or out of disk, and then finished.
#include "bench/base/text.hpp"
#include "bench/render/render.hpp"
#include "bench/results/results_file.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/shell.hpp"

namespace study::test {
namespace {

using testing::HasSubstr;

const std::string plan =
    " --kernel starter --impl kokkos --variant stalls,witness --size 100,200,300 --rounds 3 "
    "--cache warm";
const std::string run = "\"$faulty\"" + plan + " --out run.json";

class Resume : public InFolder {
 protected:
  // Sends the signal while the second case is being measured, and waits for the child to go too.
  Finished stop_midway(const std::string& signal) const {
    return shell(fmt::format(
        "touch stall-at-200; {} & until [[ -s stalled ]] || ! kill -0 $!; do sleep 0.02; "
        "done\nkill -{} $!; wait $!; code=$?\nfor _ in {{1..500}}; do grep -qs '^State:.[RS]' "
        "/proc/$(<stalled)/status || break; sleep 0.02; done\ngrep -qs '^State:.[RS]' "
        "/proc/$(<stalled)/status && echo orphan\nrm -f stall-at-200 runs; exit $code",
        run, signal));
  }

  Results saved() const { return parse_results(read("run.json")); }

  void expect_only_the_rest_is_measured() const {
    const Results before = saved();
    EXPECT_FALSE(before.complete);
    ASSERT_TRUE(before.rows.at(0).timed());
    const Finished resumed = shell("rm -f runs; " + run + " --resume");
    EXPECT_EQ(resumed.code, 0) << resumed.errors;
    const Results after = saved();
    EXPECT_TRUE(after.complete);
    EXPECT_EQ(after.rows.at(0).samples, before.rows.at(0).samples);
    EXPECT_EQ(after.context.part_of(after.rows.at(0)).ceilings_gbps, before.context.ceilings_gbps);
    for (const Row& row : after.rows) EXPECT_EQ(row.samples.size(), 3U);
    EXPECT_EQ(shell("cut -d' ' -f1 runs | uniq").out, "200\n300\n");
  }
};

TEST_F(Resume, AfterKillNine) {
  const Finished killed = stop_midway("KILL");
  EXPECT_EQ(killed.code, 137);
  EXPECT_THAT(killed.out, testing::Not(HasSubstr("orphan")));
  expect_only_the_rest_is_measured();
}

TEST_F(Resume, AfterAKillThatReachesTheChildFirst) {
  shell(
      fmt::format("touch stall-at-200; {} & until [[ -s stalled ]] || ! kill -0 $!; do sleep 0.02; "
                  "done\nkill -9 $(<stalled); sleep 0.1; kill -9 $!; wait; rm stall-at-200",
                  run));
  expect_only_the_rest_is_measured();
}

TEST_F(Resume, AfterATimeLimitEvenIfAVariantIsStuck) {
  EXPECT_EQ(stop_midway("TERM").code, 143);
  expect_only_the_rest_is_measured();
}

TEST_F(Resume, AfterTheFileMayGrowNoMore) {
  // The limit falls once the first case is saved. The rescue copy meets it too.
  const Finished limited =
      shell(fmt::format("touch stall-at-200; TMPDIR=. {} > >(cat) 2> >(cat >log) & pid=$!\nuntil "
                        "[[ -s stalled ]] || ! kill -0 $pid; do sleep 0.02; done\nprlimit --pid "
                        "$pid --fsize=100; rm stall-at-200; wait $pid; code=$?; wait; exit $code",
                        run));
  EXPECT_EQ(limited.code, 1);
  EXPECT_THAT(read("log"), HasSubstr("File too large"));
  expect_only_the_rest_is_measured();
}

TEST_F(Resume, AfterAFullDisk) {
  if (shell("mkdir disk; unshare -rm mount -t tmpfs tmpfs disk").code != 0)
    GTEST_SKIP() << "cannot mount a small file system here";
  write("fill",
        fmt::format("mount -t tmpfs -o size=256k tmpfs disk; touch stall-at-200\nTMPDIR=rescue "
                    "\"$faulty\"{} --out disk/run.json &\nuntil [[ -s stalled ]] || ! kill -0 $!; "
                    "do sleep 0.02; done\ncat /dev/zero >disk/filler; rm stall-at-200; wait $!; "
                    "code=$?; cp disk/run.json .; exit $code",
                    plan));
  const Finished full = shell("mkdir rescue; unshare -rm bash fill");
  EXPECT_EQ(full.code, 1);
  EXPECT_THAT(full.errors, HasSubstr("run.json' failed: No space left"));
  EXPECT_TRUE(parse_results(shell("cat rescue/*.json").out).complete);
  expect_only_the_rest_is_measured();
}

TEST_F(Resume, RefusesAnotherBuildGpuOrPlanAndLeavesTheFile) {
  stop_midway("KILL");
  const Results original = saved();
  const auto expect_refusal = [&](const auto& edit, const std::string& flags,
                                  const std::string& cause) {
    Results edited = original;
    edit(edited.context);
    write("run.json", render_json(edited));
    const Finished refused = shell(run + " --resume " + flags);
    EXPECT_EQ(refused.code, 2) << cause;
    EXPECT_THAT(refused.errors, HasSubstr(cause));
    EXPECT_EQ(read("run.json"), render_json(edited));
  };
  EXPECT_EQ(original.context.build.id.size(), 16U);
  expect_refusal([](Context& c) { c.build.id = "0"; }, "", "another build");
  expect_refusal([](Context& c) { c.device.name = "NVIDIA A100"; }, "", "(NVIDIA A100)");
  for (const char* flags : {"--seed 2", "--rounds 4", "--size 400", "--type f64", "--shard 0/2"})
    expect_refusal([](Context&) {}, flags, "another plan");
  expect_refusal([](Context& c) { c.device.id = "GPU-0"; }, "", "another GPU");
  EXPECT_EQ(shell(run + " --resume --other-card").code, 0);
  EXPECT_EQ(saved().context.parts.at(0).device_id, "GPU-0");
}

TEST_F(Resume, StartsWithoutAFileAndRepeatsNothingOfAFinishedOne) {
  ASSERT_EQ(shell("\"$faulty\" --resume run.json" + plan).code, 0);
  const std::string finished = read("run.json");
  EXPECT_EQ(shell("rm runs; " + run + " --resume").code, 0);
  EXPECT_FALSE(exists("runs"));
  EXPECT_EQ(read("run.json"), finished);
  EXPECT_THAT(study("--resume").errors, HasSubstr("--out"));
}

}  // namespace
}  // namespace study::test
