// Heat spreads over a square plate whose edges are insulated. This is an ordinary application for
// trying `study trace`, with common faults that its flags switch on.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

constexpr auto usage = R"(Options:
  --size N            cells along an edge (default 4096)
  --steps N           time steps (default 200)
Faults:
  --small-tile        update the plate in tiles of 16x2
  --narrow-reduction  sum the heat in few threads (Kokkos: an MDRangePolicy with no tile)
  --few-blocks        update a whole column in each thread
  --spill             keep a table in each thread that does not fit its registers
  --split-edges       copy the edges in 64 launches
  --fence             wait after every kernel
  --host-result       bring each step's sum to the host
  --allocate          allocate the next plate in every step
  --copy              copy the plate to the host in every step
)";

struct Options {
  int size = 4096;
  int steps = 200;
  bool small_tile = false;
  bool narrow_reduction = false;
  bool few_blocks = false;
  bool spill = false;
  bool split_edges = false;
  bool fence = false;
  bool host_result = false;
  bool allocate = false;
  bool copy = false;

  int edge_launches() const { return split_edges ? 64 : 1; }
};

[[noreturn]] inline void refuse(const std::string& cause) {
  static_cast<void>(std::fprintf(stderr, "heat: %s\n%s", cause.c_str(), usage));
  std::exit(2);
}

inline int number_for(const std::string& flag, const char* text, long least, long most) {
  char* end = nullptr;
  const long number = text == nullptr ? 0 : std::strtol(text, &end, 10);
  if (number < least || number > most || *end != '\0')
    refuse(flag + " needs a number from " + std::to_string(least) + " to " + std::to_string(most));
  return static_cast<int>(number);
}

inline Options parse_options(int argc, char** argv) {
  Options options;
  const std::map<std::string, bool*> faults{{"--small-tile", &options.small_tile},
                                            {"--narrow-reduction", &options.narrow_reduction},
                                            {"--few-blocks", &options.few_blocks},
                                            {"--spill", &options.spill},
                                            {"--split-edges", &options.split_edges},
                                            {"--fence", &options.fence},
                                            {"--host-result", &options.host_result},
                                            {"--allocate", &options.allocate},
                                            {"--copy", &options.copy}};
  for (int i = 1; i < argc; ++i) {
    const std::string flag = argv[i];
    if (flag == "--size") {
      options.size = number_for(flag, argv[++i], 4, 32768);
    } else if (flag == "--steps") {
      options.steps = number_for(flag, argv[++i], 1, 100'000'000);
    } else if (const auto fault = faults.find(flag); fault != faults.end()) {
      *fault->second = true;
    } else {
      refuse("unknown option " + flag);
    }
  }
  return options;
}
