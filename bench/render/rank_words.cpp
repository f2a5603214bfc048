#include "bench/render/rank_words.hpp"

#include "bench/base/text.hpp"
#include "bench/render/short_names.hpp"

namespace study {
namespace {

constexpr std::size_t longest_name = 80;

std::string cause_text(const std::string& kernel) {
  return kernel.empty() ? "its time between kernels"
                        : fmt::format("'{}'", short_name(kernel, longest_name));
}

}  // namespace

Words words_on_mpi(const Finding& finding) {
  const Operation& chief = finding.costliest;
  const auto time = [&](const char* figure) { return time_text(finding.figures.at(figure)); };
  std::string evidence =
      fmt::format("{} for {} ({}) while the host is inside MPI, and for {} of that in {}{}{}",
                  finding.figures.at("on_gpu") > 0 ? "the GPU is idle" : "no kernel runs",
                  time("mean_us"), percent_text(finding.figures.at("share")), time("costliest_us"),
                  shortened(chief.name, longest_name),
                  chief.after.empty() ? "" : " after " + cause_text(chief.after),
                  chief.region.empty()
                      ? ""
                      : fmt::format(" in the region '{}'", short_name(chief.region, longest_name)));
  if (!finding.slowest.empty())
    evidence += fmt::format(
        "; even the slowest, {}, waits {}, and it works {} longer than the mean, most of all in {}",
        finding.slowest, time_text(finding.covers_us), time("excess_us"),
        cause_text(finding.reasons.at(0)));
  return {evidence,
          chief.name.starts_with("MPI_File")
              ? "write less often, or start the next kernels before the output"
              : "start the messages early, and launch the kernels that need none of them "
                "before the wait; join small messages and reductions; or give each rank more work"};
}

Words words_on_imbalance(const Finding& finding) {
  const auto time = [&](const char* figure) { return time_text(finding.figures.at(figure)); };
  return {fmt::format(
              "the slowest, {}, works for {}, where the mean is {} and the least {}; {} takes it "
              "{}, against a mean of {}",
              finding.slowest, time("own_us"), time("mean_us"), time("least_us"),
              cause_text(finding.kernel), time("kernel_us"), time("kernel_mean_us")),
          finding.kernel.empty()
              ? "share out the work that its host does alone, or run that beside its kernels"
              : "divide that kernel's work evenly; if it is even already, check whether that "
                "processor is slow or shared"};
}

}  // namespace study
