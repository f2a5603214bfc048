// The runs of one command: one that finds its loop, those that time it, one for its counters,
// and the traced one. That comes last, so the files that the program leaves are of a whole run.
#pragma once

#include "bench/trace/collection.hpp"
#include "bench/trace/counters/counted_run.hpp"
#include "bench/trace/loop/phases.hpp"
#include "bench/trace/replayed_input.hpp"
#include "bench/trace/tracing.hpp"

namespace study {

// Of a program that is traced alone.
inline void set_role(Program& program) {
  program.role = program.main_process().kokkos_version.empty() ? Role::native : Role::kokkos;
}

// Each run returns false if it is no time, and so the last.
class CommandRuns {
 public:
  CommandRuns(const ProgramRunner& runner, const TraceSettings& settings, Traced& traced,
              Program& program, Names words, std::string subject);

  bool scout(ReplayedInput& input);
  bool time(ReplayedInput& input);
  bool count(ReplayedInput& input);  // if the settings ask for it
  bool trace(int input);

  const std::string& subject() const { return subject_; }
  const DividedRun& found() const { return found_; }  // by the latest run that was recorded

 private:
  struct Ran {
    Ended ended{};
    RunClock clock{};
    std::string last_words{};
  };

  // With the processes that a recorded run has saved so far.
  void keep_unfinished(const std::vector<ProcessPart>& parts = {}, RunClock clock = {}) const;
  Collection collect(const Orders& orders) const;
  Ran run(Invocation invocation, const std::function<void()>& watch) const;
  Ran run_quietly(ReplayedInput& input, const Variables& variables,
                  const std::function<void()>& watch) const;
  bool take_ending(const Ran& ran);

  const ProgramRunner& runner_;
  const TraceSettings& settings_;
  Traced& traced_;
  Program& program_;
  Names words_;
  std::string subject_;
  DividedRun found_;
  Samples steps_us_;
  std::optional<Counts> counts_;
};

}  // namespace study
