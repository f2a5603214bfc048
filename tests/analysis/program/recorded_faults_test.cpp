// The programs of examples/faults, as an H100 recorded them with --counters.
#include "bench/base/paths.hpp"
#include "bench/base/text.hpp"
#include "tests/support/rules.hpp"

namespace study::test {
namespace {

struct Fault {
  std::string name;  // "kokkos-layout"
  std::string id;
};

// As the programs list them.
std::vector<Fault> faults() {
  std::vector<Fault> all;
  for (const std::string& line :
       split(trim(read_file(STUDY_SOURCE "/tests/data/traces/faults/list.tsv")), "\n"))
    all.push_back({split(line, "\t").at(0), split(line, "\t").at(1)});
  return all;
}

TraceAnalysis traced(const Fault& fault, const char* version, bool with_counters) {
  Trace trace = recorded(fmt::format("tests/data/traces/faults/{}-{}", fault.name, version)).trace;
  Program& program = trace.programs.at(0);
  for (Phase& phase : program.processes.at(0).phases) {
    for (Kernel& kernel : phase.work.kernels)
      kernel.counters = with_counters ? kernel.counters : std::nullopt;
  }
  sum_processes(program);
  return analyse({fault.name, trace});
}

Names ids_in_the_loop(const TraceAnalysis& analysis) {
  return mapped(all_where(findings_in(analysis),
                          [](const FindingText& each) { return each.phase == PhaseKind::loop; }),
                &FindingText::id);
}

TEST(RecordedFaults, HaveTheirTrueCauseFirstAndNeverAnAllClear) {
  ASSERT_GE(faults().size(), 30U);
  for (const Fault& fault : faults()) {
    if (fault.id == "healthy") continue;
    EXPECT_THAT(at_most(1, ids_in_the_loop(traced(fault, "bad", true))), ElementsAre(fault.id))
        << fault.name;
    EXPECT_THAT(at_most(1, ids_in_the_loop(traced(fault, "bad", false))),
                ElementsAre(testing::AnyOf(fault.id, "unexplained")))
        << fault.name;
  }
}

TEST(RecordedFaults, ThatAreMendedOrHealthyHaveNoFalseFinding) {
  for (const Fault& fault : faults()) {
    for (const bool with_counters : {true, false}) {
      Names ids =
          ids_in_the_loop(traced(fault, fault.id == "healthy" ? "bad" : "good", with_counters));
      std::erase(ids, "unexplained");
      // The GPU still waits for a copy that is pinned.
      EXPECT_EQ(ids, fault.id == "pageable-copy" ? Names{"copy-in-loop"} : Names{}) << fault.name;
    }
  }
}

TEST(RecordedFaults, SaveWhatIsEstimatedInFourCasesOfFive) {
  const auto faulty = all_where(faults(), [](const Fault& each) { return each.id != "healthy"; });
  const auto close = all_where(faulty, [](const Fault& fault) {
    const TraceAnalysis bad = traced(fault, "bad", true);
    const double saved_us =
        bad.judged[0].working_us() - traced(fault, "good", true).judged[0].working_us();
    return std::abs(findings_in(bad).at(0).saving_us.value_or(0) - saved_us) <= 0.3 * saved_us;
  });
  EXPECT_GE(5 * close.size(), 4 * faulty.size());
}

TEST(RecordedFaults, AreGivenTheirLines) {
  EXPECT_THAT(findings_in(traced({"kokkos-layout", ""}, "bad", false)).at(0).source,
              testing::MatchesRegex("memory.cpp:[0-9]+"));
}

}  // namespace
}  // namespace study::test
