#include "bench/trace/collector/mpi_calls.hpp"

#include <array>
#include <cctype>

#include "bench/trace/collector/collector.hpp"
#include "bench/trace/collector/imports.hpp"

namespace study {
namespace {

// How the names of the calls that move data or wait for it start, after any I for "immediate".
constexpr auto timed_calls = std::to_array<std::string_view>(
    {"send",       "ssend",      "bsend",       "rsend",        "recv",      "mrecv",
     "probe",      "mprobe",     "wait",        "test",         "start",     "barrier",
     "bcast",      "reduce",     "allreduce",   "gather",       "allgather", "scatter",
     "alltoall",   "scan",       "exscan",      "neighbor_",    "put",       "rput",
     "rget",       "accumulate", "raccumulate", "fetch_and_op", "win_fence", "win_lock",
     "win_unlock", "win_flush",  "win_start",   "win_complete", "win_wait",  "file_open",
     "file_close", "file_read",  "file_write",  "file_sync"});

// Fortran's bindings and other tools call the PMPI twins.
std::string_view without_twin_mark(std::string_view name) {
  return name.substr(name.starts_with("PMPI_") ? 1 : 0);
}

bool is_timed_call(std::string_view name) {
  name = without_twin_mark(name);
  if (!name.starts_with("MPI_") || name.size() < 6 || std::islower(name[5]) == 0) return false;
  std::string verb(name.substr(name[4] == 'I' ? 5 : 4));
  verb[0] = static_cast<char>(std::tolower(verb[0]));
  return verb == "get" ||
         std::ranges::any_of(timed_calls, [&](auto start) { return verb.starts_with(start); });
}

// Each of these calls takes at most 13 pointers and integers, and returns an int. So one wrapper
// serves all, whatever a library's handles are: a function ignores the words beyond its own.
using Word = std::uintptr_t;
using MpiFunction = int(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
                        Word);

struct Wrapped {
  MpiFunction* function = nullptr;
  std::array<char, 48> name{};
};

constexpr std::size_t most_wrapped = 512;
std::array<Wrapped, most_wrapped> wrapped;

class TimedCall {
 public:
  explicit TimedCall(const Wrapped& call) {
    if (const Recording recording; recording)
      recording->host.begin_call(this_moment(), OperationKind::mpi, call.name.data(), 0);
  }
  ~TimedCall() {
    if (const Recording recording; recording) recording->host.end(this_moment());
  }
  TimedCall(const TimedCall&) = delete;
  TimedCall& operator=(const TimedCall&) = delete;
};

template <std::size_t number, class... Words>
int wrapper(Words... words) {
  const TimedCall call(wrapped[number]);
  return wrapped[number].function(words...);
}

constexpr auto wrappers = []<std::size_t... number>(std::index_sequence<number...>) {
  return std::array{static_cast<MpiFunction*>(wrapper<number>)...};
}
(std::make_index_sequence<most_wrapped>());

}  // namespace

void watch_mpi_calls() {
  const std::vector<Import> imports = imports_where(is_timed_call);
  const Recording one_at_a_time;
  for (const Import& import : imports) {
    auto* const function = reinterpret_cast<MpiFunction*>(import.function);
    auto* const own = std::ranges::find_if(wrapped, [&](const Wrapped& each) {
      return each.function == function || each.function == nullptr;
    });
    if (own == wrapped.end()) return;
    if (own->function == nullptr) {
      without_twin_mark(import.name).copy(own->name.data(), own->name.size() - 1);
      own->function = function;
    }
    redirect(import, reinterpret_cast<void*>(wrappers.at(own - wrapped.begin())));
  }
}

}  // namespace study
