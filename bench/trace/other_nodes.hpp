// Gets the collector's variables to the nodes that Open MPI starts. Other launchers pass them on.
#pragma once

#include "bench/trace/program_run.hpp"

namespace study {

Variables for_all_nodes(Variables variables);

}  // namespace study
