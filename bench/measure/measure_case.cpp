#include "bench/measure/measure_case.hpp"

#include <deque>
#include <map>

#include "bench/base/interrupt.hpp"
#include "bench/base/stopwatch.hpp"
#include "bench/results/suite/rates.hpp"

namespace study {
namespace {

using Trials = std::vector<Trial*>;

// The fastest row of a sweep owes part of its time to luck, so the `best` ratio uses fresh rounds.
Trials winners(const Trials& trials) {
  Rows rows;
  for (const Trial* trial : trials) rows.push_back(&trial->row());
  Trials found;
  for (Trial* trial : trials) {
    const Row& row = trial->row();
    if (row.impl == Impl::control) continue;
    if (row.backend == Backend::cuda && &row == fastest(rows, row.impl)) found.push_back(trial);
  }
  return found.size() > 1 ? found : Trials{};
}

// The copies are the same for every variant, so they are timed once a round.
void time_transfers(Buffers& buffers, std::span<Row> rows, int rounds) {
  buffers.copy_results_out();  // touches the host's pages
  for (int round = 0; round < rounds; ++round) {
    throw_if_interrupted();
    const double in = wall_time_us([&] { buffers.copy_inputs_in(); });
    const double out = wall_time_us([&] { buffers.copy_results_out(); });
    for (Row& row : rows) {
      if (row.backend != Backend::cuda || !row.timed()) continue;
      row.copy_in_samples.push_back(in);
      row.copy_out_samples.push_back(out);
    }
  }
}

}  // namespace

void measure_case(const PlannedCase& planned, const Platform& platform, const Settings& settings,
                  RoundTimer& timer, std::span<Row> rows,
                  const std::function<void(double)>& on_progress) {
  if (!planned.runs_on(Backend::cuda) && !planned.runs_on(Backend::host)) return;
  std::map<Backend, Buffers> buffers;
  {
    const Reference reference = solve_reference(planned, *platform.host);
    for (const Backend backend : {Backend::cuda, Backend::host}) {
      if (planned.runs_on(backend))
        buffers.try_emplace(backend, planned, reference, platform.device(backend), settings);
    }
  }

  std::deque<Trial> storage;
  Trials trials;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].unfinished) continue;
    trials.push_back(
        &storage.emplace_back(planned.configurations[i], buffers.at(rows[i].backend), rows[i], i));
  }

  // Verifying costs about as much as three rounds, and the winners' rounds about as much as one.
  const double total = static_cast<double>(trials.size()) * (settings.rounds + 4);
  double done = 0;
  const auto advance = [&](double amount) { on_progress(std::min((done += amount) / total, 1.0)); };
  for (Trial* trial : trials) {
    trial->verify(settings.profile);
    advance(3);
  }
  if (settings.verify_only) return;

  // The last variant to be verified may have spoiled the inputs.
  for (auto& [backend, each] : buffers) each.reset();
  for (Trial* trial : trials) {
    if (trial->usable()) trial->calibrate();
  }
  const auto run_rounds = [&](Trials entrants, RoundKind phase) {
    const double weight = phase == RoundKind::sweep ? 1 : 0.5;
    for (int round = 0; round < settings.rounds; ++round) {
      std::erase_if(entrants, [&](const Trial* trial) {
        return !trial->usable() || round >= trial->rounds_within(settings.rounds);
      });
      timer.run_round(entrants, phase, [&] { advance(weight); });
    }
  };
  run_rounds(trials, RoundKind::sweep);
  run_rounds(winners(trials), RoundKind::final);
  if (planned.transfers && planned.of.memory == Memory::device && buffers.contains(Backend::cuda))
    time_transfers(buffers.at(Backend::cuda), rows, settings.rounds);
}

}  // namespace study
