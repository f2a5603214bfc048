// Tests the method on this machine: a variant against itself should never be called slower or
// faster, and against itself with 5% more work it should always be called slower.
#include <algorithm>
#include <iostream>

#include "bench/analysis/suite/verdicts.hpp"
#include "bench/base/text.hpp"
#include "bench/measure/session.hpp"
#include "common/workloads/vecadd.hpp"
#include "tests/support/options.hpp"

namespace study {
namespace {

constexpr int trials = 20;

void add_copies(Impl impl) {
  auto& workload = *std::ranges::find(workloads(), "vecadd", &Workload::name);
  const RegisteredVariant tuned =
      *std::find_if(workload.variants.begin(), workload.variants.end(),
                    [impl](const auto& each) { return each.impl == impl && each.name == "tuned"; });
  workload.variants.emplace_back(tuned).name = "same";
  RegisteredVariant& more = workload.variants.emplace_back(tuned);
  more.name = "more";
  more.prepare[0] = [prepare = tuned.prepare[0]](const void* problem,
                                                 const Launch& launch) -> Work {
    auto twentieth = *static_cast<const VecAdd<float>*>(problem);
    twentieth.n /= 20;
    return [all = prepare(problem, launch), again = prepare(&twentieth, launch)] {
      all();
      again();
    };
  };
}

struct Tally {
  std::vector<double> ratios;
  std::array<int, 4> outcomes{};

  void add(const Row& subject, const Row& baseline, double margin_percent) {
    const Ratio ratio = paired_ratio(subject.samples, baseline.samples);
    ratios.push_back(ratio.value);
    ++outcomes.at(static_cast<std::size_t>(judge(ratio, margin_percent)));
  }

  std::string text() const {
    std::string line =
        fmt::format("ratio {} to {}", fixed(quantile(ratios, 0), 4), fixed(quantile(ratios, 1), 4));
    for (std::size_t i = 0; i < outcomes.size(); ++i)
      line += fmt::format(", {} {}", name_of(static_cast<Outcome>(i)), outcomes[i]);
    return line;
  }
};

void calibrate() {
  const bool on_gpu = why_no_gpu().empty();
  const Impl impl = on_gpu ? Impl::native : Impl::kokkos;
  add_copies(impl);
  auto [selection, settings] = to_options({{"kernel", "vecadd"},
                                           {"impl", name_of(impl)},
                                           {"variant", "tuned,same,more"},
                                           {"block", on_gpu ? "256" : "1"}});
  const Platform platform = open_platform(settings, selection.impls);
  std::optional<KokkosRuntime> kokkos;
  if (!on_gpu) kokkos.emplace(0);

  Tally same;
  Tally more;
  for (settings.seed = 1; settings.seed <= trials; ++settings.seed) {
    const Plan plan = make_plan({selection}, platform, platform.main().info(), settings.seed);
    Results results{.rows = lay_out(plan)};
    measure_plan(plan, platform, settings, results, [](auto) {});
    for (const Row& row : results.rows) {
      if (!row.timed()) throw std::runtime_error(row_text(row) + ": " + row.reason);
    }
    same.add(results.rows.at(1), results.rows.at(0), settings.margin_percent);
    more.add(results.rows.at(2), results.rows.at(0), settings.margin_percent);
  }
  std::cout << platform.main().info().name << ", " << name_of(impl) << " tuned vecadd, " << trials
            << " trials\n"
            << "against itself:     " << same.text() << "\nwith 5% more work:  " << more.text()
            << "\n";
}

}  // namespace
}  // namespace study

int main() {
  try {
    study::calibrate();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "study-calibrate: " << error.what() << "\n";
    return 1;
  }
}
