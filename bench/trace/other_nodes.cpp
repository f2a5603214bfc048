#include "bench/trace/other_nodes.hpp"

#include <cstdlib>

#include "bench/base/lists.hpp"
#include "bench/base/text.hpp"

namespace study {
namespace {

std::string users_own(const char* variable, const char* otherwise = "") {
  const char* value = std::getenv(variable);
  return value == nullptr ? otherwise : value;
}

// The starter's words are split at spaces and pass through a shell. It would also undo whatever a
// job script adds to the loader's variables.
bool suits_a_starter(const Variables::value_type& variable) {
  const auto& [name, value] = variable;
  return !name.starts_with("LD_") && shell_quoted(value) == value;
}

}  // namespace

Variables for_all_nodes(Variables variables) {
  const Names names = mapped(variables, &Variables::value_type::first);
  constexpr auto list = "OMPI_MCA_mca_base_env_list";
  constexpr auto starter = "OMPI_MCA_orte_fork_agent";
  // Release 4 refuses a job that has both its list of variables and -x, and the job may use either.
  // A command that starts each rank goes with both. nice keeps env from taking a program with a =
  // in its path for a variable.
  if (!users_own(list).empty()) {
    const std::string delimiter = users_own("OMPI_MCA_mca_base_env_list_delimiter", ";");
    variables[list] = users_own(list) + delimiter + join(names, delimiter);
  } else if (std::ranges::all_of(variables, suits_a_starter)) {
    const Names settings =
        mapped(variables, [](const auto& each) { return each.first + "=" + each.second; });
    variables[starter] =
        trim(fmt::format("/usr/bin/env {} nice -n0 {}", join(settings, " "), users_own(starter)));
  } else {
    variables["OMPI_MCA_mca_base_env_list_internal"] = join(names, ";");  // which counts as -x
  }
  constexpr auto list_of_release_5 = "PMIX_MCA_pmdl_ompi_include_envars";
  variables[list_of_release_5] =
      users_own(list_of_release_5, "OMPI_*,OPAL_*") + "," + join(names, ",");
  return variables;
}

}  // namespace study
