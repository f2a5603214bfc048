# Finds each dependency: the user's own first, then the cache.

macro(study_find_library name version)
  study_ask_cache(${name})
  study_find_or_obtain(${name} ${version} PATHS "${study_cached}" "${STUDY_CACHE}/debian-${name}")
endmacro()

# libarchive installs no CMake package, so CMake's own module looks for its files.
function(study_find_libarchive version)
  study_ask_cache(LibArchive)
  set(STUDY_REQUEST_LibArchive ${STUDY_REQUEST_LibArchive} PARENT_SCOPE)
  list(APPEND CMAKE_SYSTEM_PREFIX_PATH "${study_cached}" "${STUDY_CACHE}/debian-LibArchive")
  find_package(LibArchive ${version} MODULE QUIET)
  if(NOT LibArchive_FOUND AND STUDY_OBTAIN)
    study_obtain(LibArchive LibArchive_ROOT)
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
