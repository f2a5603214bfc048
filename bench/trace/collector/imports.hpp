// The places through which the loaded program and its libraries call other libraries' functions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace study {

struct Import {
  std::string name;
  void* function;  // that the loader binds it to
  void** place;
  bool is_read_only;
};

std::vector<Import> imports_where(bool (*is_wanted)(std::string_view name));

// Sends the calls through that place to another function, if the system allows it.
void redirect(const Import& import, void* function);

}  // namespace study
