# Finds each dependency: the user's own first, then the cache.

macro(study_find_library name version)
  study_ask_cache(${name})
  study_find_or_obtain(${name} ${version} PATHS "${study_cached}" "${STUDY_CACHE}/debian-${name}")
endmacro()

study_find_library(benchmark 1.7)
study_find_library(CLI11 2.1)
study_find_library(nlohmann_json 3.10)
if(STUDY_TESTS)
  study_find_library(GTest 1.11)
endif()
study_use_toolchain()
study_require_found()
