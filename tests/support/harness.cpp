#include "tests/support/harness.hpp"

#include <memory>

#include "bench/measure/session.hpp"
#include "tests/support/options.hpp"

namespace study::test {
namespace {

struct Opened {
  Platform platform = open_platform({}, {Impl::kokkos});
  std::unique_ptr<KokkosRuntime> kokkos = start_kokkos(platform, {});
};

std::unique_ptr<Opened> opened;

}  // namespace

const Platform& platform() {
  if (!opened) opened = std::make_unique<Opened>();
  return opened->platform;
}

void close_platform() { opened.reset(); }

Results measure(const std::string& flags) {
  const auto command = parsed<RunCommand>(flags);
  const Settings& settings = command.settings;
  const Plan plan =
      make_plan({command.selection}, platform(), platform().main().info(), settings.seed);
  Results results{.context = describe_run(platform(), settings, flags), .rows = lay_out(plan)};
  measure_plan(plan, platform(), settings, results, [](auto) {});
  return results;
}

}  // namespace study::test
