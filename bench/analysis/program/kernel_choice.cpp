#include "bench/analysis/program/kernel_choice.hpp"

#include <fnmatch.h>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {

bool matches_kernel(const std::string& pattern, const std::string& name) {
  // Brackets are part of many labels, and make no set here.
  const std::string glob = "*" + replaced(pattern, "[", "[[]") + "*";
  return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

bool has_kernel(const Trace& trace, const std::string& pattern) {
  return std::ranges::any_of(trace.programs, [&](const Program& program) {
    return std::ranges::any_of(program.work.kernels, [&](const Kernel& each) {
      return matches_kernel(pattern, each.name);
    });
  });
}

void keep_kernels(const Names& patterns, std::vector<Program>& programs,
                  std::vector<KernelPair>& pairs) {
  const auto matches = [&](const std::string& name) {
    return std::ranges::any_of(
        patterns, [&](const std::string& pattern) { return matches_kernel(pattern, name); });
  };
  std::erase_if(pairs, [&](const KernelPair& pair) {
    return std::ranges::none_of(pair.kokkos, matches) && std::ranges::none_of(pair.native, matches);
  });
  for (Program& program : programs) {
    Names partners;
    for (const KernelPair& pair : pairs)
      append(partners, program.role == Role::kokkos ? pair.kokkos : pair.native);
    const auto is_kept = [&](const std::string& name) {
      return matches(name) || contains(partners, name);
    };
    const auto narrow = [&](TracedWork& work) {
      std::erase_if(work.kernels, [&](const Kernel& each) { return !is_kept(each.name); });
      std::erase_if(work.operations, [&](const Operation& each) {
        return each.after.empty() || !is_kept(each.after);
      });
    };
    narrow(program.work);
    for (Phase& phase : program.phases) narrow(phase.work);
    std::erase_if(program.findings, [&](const FindingText& each) { return !is_kept(each.kernel); });
  }
}

}  // namespace study
