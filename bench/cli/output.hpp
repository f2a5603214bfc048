#pragma once

#include <string>

#include "bench/analysis/gate.hpp"
#include "bench/base/output_file.hpp"
#include "bench/plan/options.hpp"

namespace study {

// Throws an Error if standard output cannot take it.
void print(const std::string& text);

// If an output file took standard output, this goes to standard error, so that the JSON there
// stays whole; a second copy of the JSON goes nowhere.
void print_results(const Results& results, Format format, bool output_is_taken);

// Writes the file, and says so unless it is standard output.
void save_file(OutputFile& file, const std::string& text);

// Whether standard output is discarded or saved to a file, apart from standard error. A terminal
// shows both, and so may whatever is at the end of a pipe.
bool output_is_out_of_sight();

// Says on standard error how a gate decided, and returns the exit code.
int announce(const Gate& gate);

// Brings an experiment's conclusion up to date with its rows, before they are saved or shown.
void draw_conclusion(Results& results);

}  // namespace study
