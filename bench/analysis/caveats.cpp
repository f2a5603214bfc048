#include "bench/analysis/caveats.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "bench/analysis/steadiness.hpp"
#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

Names checks_in(const Context& context) {
  return all_where(context.kokkos_options.value_or(Names{}), [](const std::string& option) {
    const auto mentions = [&](const char* word) {
      return lower(option).find(word) != std::string::npos;
    };
    return mentions("debug") || mentions("bounds") || mentions("assert");
  });
}

// The number after the last "sm_", which of a list is the one that Kokkos and the launch bounds
// are built for. 0 if there is none, as for -arch=native.
long capability_in(const std::string& text) {
  const auto at = text.rfind("sm_");
  return at == std::string::npos ? 0 : std::strtol(text.c_str() + at + 3, nullptr, 10);
}

}  // namespace

Caveats run_caveats(const Results& results) {
  const Context& context = results.context;
  const auto count = [&](const auto& test) {
    return std::count_if(results.rows.begin(), results.rows.end(), test);
  };
  Caveats caveats;
  if (!results.complete || count_unfinished(results.rows) > 0)
    caveats.push_back({Doubt::incomplete, "the run ended early"});
  if (!context.tools.empty())
    caveats.push_back(
        {Doubt::tool_loaded, "the times include the cost of " + listed(context.tools)});
  if (const Names signs = signs_of_an_unsteady_gpu(results); !signs.empty())
    caveats.push_back({Doubt::unsteady_gpu, join(signs, ", and ")});
  if (const auto failed = count([](const Row& row) { return row.status == Status::failed; });
      failed > 0)
    caveats.push_back({Doubt::failed, counted(failed, "row") + ", left out of every ratio"});
  // An experiment times such rows on purpose.
  if (results.experiment.empty() &&
      count([](const Row& row) { return row.debug_build && row.timed(); }) > 0)
    caveats.push_back({Doubt::debug_build, "some rows were compiled without optimisation"});
  if (const Names checks = checks_in(context); !checks.empty())
    caveats.push_back(
        {Doubt::checked_build,
         fmt::format("this Kokkos checks as it runs ({}), and native does not", listed(checks))});
  const long built_for = capability_in(context.build.cuda_flags);
  const long run_on = capability_in(context.device.architecture);
  if (built_for > 0 && run_on > 0 && built_for != run_on)
    caveats.push_back(
        {Doubt::other_architecture,
         fmt::format("the program was compiled and tuned for sm_{}, but this GPU is sm_{}",
                     built_for, run_on)});
  return caveats;
}

Names caveats_of(const Results& results) {
  Names sentences;
  for (const Caveat& caveat : run_caveats(results)) {
    sentences.push_back(caveat_sentence(caveat));
    if (caveat.id == Doubt::unsteady_gpu)
      sentences.back() +=
          " It may be throttled or shared, which changes the ratios too; check it with nvidia-smi "
          "-q, and run again.";
  }
  return sentences;
}

std::string caveat_sentence(const Caveat& caveat, const std::string& subject) {
  std::string title = replaced(name_of(caveat.id), "-", " ");
  for (char& letter : title) letter = static_cast<char>(std::toupper(letter));
  return fmt::format("{}{}{}: {}.", title, subject.empty() ? "" : " in ", subject, caveat.evidence);
}

std::string caveat_ids(const Caveats& caveats) {
  Names ids;
  for (const Caveat& caveat : caveats) add_once(ids, name_of(caveat.id));
  return join(ids, " ");
}

}  // namespace study
