#include "bench/trace/collector/imports.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <span>

namespace study {
namespace {

using Address = std::uintptr_t;

template <class T>
T* at(Address address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): ELF's are numbers
}

Address page_of(Address address) { return address - address % getpagesize(); }

struct Object {
  std::string file;
  Address base;
  const Elf64_Dyn* dynamic = nullptr;
  // The pages that the loader has made read-only.
  Address sealed_from = 0;
  Address sealed_to = 0;

  Address value(Elf64_Sxword tag) const {
    for (const Elf64_Dyn* entry = dynamic; entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == tag) return entry->d_un.d_val;
    }
    return 0;
  }

  // The loader adds the base itself, unless the table is read-only.
  template <class T>
  const T* table(Elf64_Sxword tag) const {
    return at<T>(value(tag) < base ? base + value(tag) : value(tag));
  }
};

std::vector<Object> loaded_objects() {
  std::vector<Object> objects;
  const auto add = [](dl_phdr_info* loaded, std::size_t /*size*/, void* all) {
    Object object{loaded->dlpi_name, loaded->dlpi_addr};
    for (const Elf64_Phdr& segment : std::span(loaded->dlpi_phdr, loaded->dlpi_phnum)) {
      const Address start = object.base + segment.p_vaddr;
      if (segment.p_type == PT_DYNAMIC) object.dynamic = at<Elf64_Dyn>(start);
      if (segment.p_type != PT_GNU_RELRO) continue;
      object.sealed_from = page_of(start);
      object.sealed_to = page_of(start + segment.p_memsz);
    }
    if (object.dynamic != nullptr) static_cast<std::vector<Object>*>(all)->push_back(object);
    return 0;
  };
  dl_iterate_phdr(add, &objects);
  return objects;
}

void add_imports(std::vector<Import>& imports, const Object& object, void* handle,
                 bool (*is_wanted)(std::string_view name)) {
  const auto* symbols = object.table<Elf64_Sym>(DT_SYMTAB);
  const auto* names = object.table<char>(DT_STRTAB);
  for (const auto& [table, size] : {std::pair{DT_JMPREL, DT_PLTRELSZ}, {DT_RELA, DT_RELASZ}}) {
    for (const Elf64_Rela& relocation :
         std::span(object.table<Elf64_Rela>(table), object.value(size) / sizeof(Elf64_Rela))) {
      const Elf64_Sym& symbol = symbols[ELF64_R_SYM(relocation.r_info)];
      const char* name = names + symbol.st_name;
      // With a value, the program's own stub stands for the function, and would call itself.
      if (symbol.st_shndx != SHN_UNDEF || symbol.st_value != 0 || !is_wanted(name)) continue;
      // A library that was opened privately, as Python does, has its own dependencies too.
      void* function = dlsym(RTLD_DEFAULT, name);
      if (function == nullptr) function = dlsym(handle, name);
      const Address address = object.base + relocation.r_offset;
      auto* place = at<void*>(address);
      // Only the first table's places may still be unbound.
      if (function != nullptr && (table == DT_JMPREL || *place == function))
        imports.push_back(
            {name, function, place, address >= object.sealed_from && address < object.sealed_to});
    }
  }
}

}  // namespace

std::vector<Import> imports_where(bool (*is_wanted)(std::string_view name)) {
  std::vector<Import> imports;
  for (const Object& object : loaded_objects()) {
    // It also waits for a library that another thread is still loading.
    void* handle =
        dlopen(object.file.empty() ? nullptr : object.file.c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (handle == nullptr) continue;
    const std::size_t before = imports.size();
    add_imports(imports, object, handle, is_wanted);
    // One with such places must stay loaded.
    if (imports.size() == before) dlclose(handle);
  }
  return imports;
}

void redirect(const Import& import, void* function) {
  void* page = at<void>(page_of(reinterpret_cast<Address>(import.place)));
  if (mprotect(page, getpagesize(), PROT_READ | PROT_WRITE) != 0) return;
  *import.place = function;
  if (import.is_read_only) mprotect(page, getpagesize(), PROT_READ);
}

}  // namespace study
