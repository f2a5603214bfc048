# Finding a dependency. What is missing is listed in a file, for the launcher to get.

# study_ask_cache(NAME [OPTION...]) sets study_cached to where the cache keeps a pinned release that
# was built with this toolchain. The options are those of setup/obtain.
macro(study_ask_cache name)
  set(STUDY_REQUEST_${name} --cxx "${CMAKE_CXX_COMPILER}" ${ARGN})
  execute_process(COMMAND "${STUDY_INTERNALS}/setup/obtain" --where ${name} "${STUDY_CACHE}"
                          ${STUDY_REQUEST_${name}}
                  OUTPUT_VARIABLE study_cached OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
endmacro()

# Installs what study_ask_cache asked about, and sets the variable to its prefix.
macro(study_obtain name variable)
  execute_process(COMMAND "${STUDY_OBTAIN}" ${name} "${STUDY_CACHE}" ${STUDY_REQUEST_${name}}
                  OUTPUT_VARIABLE ${variable} OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
endmacro()

macro(study_find name version)
  find_package(${name} ${version} CONFIG QUIET ${ARGN})
  if(NOT ${name}_FOUND)
    list(APPEND STUDY_MISSING ${name})
  endif()
endmacro()

# The same, but under FetchContent it gets what is missing as the launcher would.
macro(study_find_or_obtain name version)
  study_find(${name} ${version} ${ARGN})
  if(NOT ${name}_FOUND AND STUDY_OBTAIN)
    study_obtain(${name} study_prefix)
    list(REMOVE_ITEM STUDY_MISSING ${name})
    study_find(${name} ${version} PATHS "${study_prefix}" NO_DEFAULT_PATH)
  endif()
endmacro()

function(study_require_found)
  if(NOT STUDY_MISSING)
    return()
  endif()
  # A line for each: its name and its options, between tabs.
  set(lines "")
  foreach(name IN LISTS STUDY_MISSING)
    string(JOIN "\t" line ${name} ${STUDY_REQUEST_${name}})
    string(APPEND lines "${line}\n")
  endforeach()
  file(WRITE "${CMAKE_BINARY_DIR}/missing-dependencies.txt" "${lines}")
  list(JOIN STUDY_MISSING ", " names)
  message(FATAL_ERROR "Not found: ${names}. Set <name>_ROOT to your installation. In a clone of "
                      "study, ./study setup gets them.")
endfunction()
