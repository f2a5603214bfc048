// Times a program's calls of MPI, whichever library it has, with no relinking and no preloading.
#pragma once

namespace study {

// Of all that is loaded by now. It may be called again, and needs the collector's lock to be free.
void watch_mpi_calls();

}  // namespace study
