// CUPTI and the driver are loaded at run time, so that the collector also serves a machine or a
// program that has neither.
#pragma once

#include <cupti.h>
#include <dlfcn.h>

namespace study {

// Both are null if the library is missing.
inline void* cupti_library() {
  static void* const library = dlopen(STUDY_CUPTI_NAME, RTLD_NOW);
  return library;
}

inline void* driver_library() {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
  return library;
}

template <class Function>
Function* function_in(void* library, const char* name) {
  return library == nullptr ? nullptr : reinterpret_cast<Function*>(dlsym(library, name));
}

// These fail like any other call if the library lacks the function.
template <class Function, class... Arguments>
CUptiResult call_cupti(const char* name, Arguments... arguments) {
  auto* function = function_in<Function>(cupti_library(), name);
  return function == nullptr ? CUPTI_ERROR_NOT_SUPPORTED : function(arguments...);
}

template <class Function, class... Arguments>
bool call_driver(const char* name, Arguments... arguments) {
  auto* function = function_in<Function>(driver_library(), name);
  return function != nullptr && function(arguments...) == CUDA_SUCCESS;
}

}  // namespace study

#define STUDY_CUPTI(name, ...) ::study::call_cupti<decltype(name)>(#name, __VA_ARGS__)
#define STUDY_DRIVER(name, ...) ::study::call_driver<decltype(name)>(#name, __VA_ARGS__)
