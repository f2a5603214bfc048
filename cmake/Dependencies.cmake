# Finds each dependency: the user's own first, then the cache.

macro(study_find_library name version)
  study_find_or_obtain(${name} ${version} "" PATHS "${STUDY_CACHE}/${name}"
                       "${STUDY_CACHE}/debian-${name}")
endmacro()

# libarchive installs no CMake package, so CMake's own module looks for its files.
function(study_find_libarchive version)
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${STUDY_CACHE}/LibArchive" "${STUDY_CACHE}/debian-LibArchive")
  find_package(LibArchive ${version} MODULE QUIET)
  if(NOT LibArchive_FOUND AND STUDY_OBTAIN)
    execute_process(COMMAND "${STUDY_OBTAIN}" LibArchive "${STUDY_CACHE}"
                    OUTPUT_VARIABLE LibArchive_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    unset(LibArchive_INCLUDE_DIR CACHE) # that of one which is too old
    unset(LibArchive_LIBRARY CACHE)
    find_package(LibArchive ${version} MODULE QUIET)
  endif()
  if(NOT LibArchive_FOUND)
    set(STUDY_MISSING ${STUDY_MISSING} LibArchive PARENT_SCOPE)
  endif()
endfunction()

study_find_library(benchmark 1.7)
study_find_library(CLI11 2.1)
study_find_library(nlohmann_json 3.10)
study_find_library(tomlplusplus 3.3)
study_find_libarchive(3.3)
if(STUDY_TESTS)
  study_find_library(GTest 1.11)
endif()
study_use_toolchain()
study_require_found()
