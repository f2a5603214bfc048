#include "bench/trace/code/cubin.hpp"

#include <elf.h>

#include <stdexcept>

namespace study {
namespace {

template <class T>
T entry(std::string_view table, std::size_t index) {
  T value{};
  table.substr(index * sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

}  // namespace

std::map<std::string, std::size_t> functions_in(std::string_view cubin) try {
  std::map<std::string, std::size_t> functions;
  const auto file = entry<Elf64_Ehdr>(cubin, 0);
  const auto section = [&](std::size_t i) {
    return entry<Elf64_Shdr>(cubin.substr(file.e_shoff), i);
  };
  const auto content = [&](const Elf64_Shdr& of) { return cubin.substr(of.sh_offset, of.sh_size); };
  for (std::size_t i = 0; i < file.e_shnum; ++i) {
    if (section(i).sh_type != SHT_SYMTAB) continue;
    const std::string_view symbols = content(section(i));
    const std::string_view names = content(section(section(i).sh_link));
    for (std::size_t j = 0; j < symbols.size() / sizeof(Elf64_Sym); ++j) {
      const auto symbol = entry<Elf64_Sym>(symbols, j);
      const std::string_view name = names.substr(symbol.st_name);
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF)
        functions.emplace(name.substr(0, name.find('\0')), j);
    }
  }
  return functions;
} catch (const std::out_of_range&) {
  return {};
}

}  // namespace study
