#pragma once

#include "bench/base/names.hpp"

namespace study {

// A name that is too long loses its namespaces first, and then its middle, since a functor's tag
// and a lambda's number come at its end.
std::string short_name(const std::string& name, std::size_t most);

// The same for the rows of a table or chart. Names that differ still do, by what tells them apart.
Names short_names(const Names& names, std::size_t most);

}  // namespace study
