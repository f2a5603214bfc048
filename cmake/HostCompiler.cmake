# Kokkos modules often set CXX to nvcc_wrapper. study compiles its CUDA with nvcc itself, which cannot
# take the wrapper as its host compiler, so the compiler behind the wrapper takes its place.

macro(study_unwrap_host_compiler)
  set(study_wrapper "${CMAKE_CXX_COMPILER}")
  if(NOT study_wrapper)
    set(study_wrapper "$ENV{CXX}")
  endif()
  if(study_wrapper MATCHES "nvcc_wrapper$")
    execute_process(COMMAND "${study_wrapper}" --show -c any.cpp OUTPUT_VARIABLE study_command)
    if(NOT study_command MATCHES "-ccbin +([^ ]+)")
      message(FATAL_ERROR "CXX is ${study_wrapper}, which does not say what compiler it wraps. "
                          "Set CXX to that compiler, such as g++.")
    endif()
    find_program(study_wrapped "${CMAKE_MATCH_1}" NO_CACHE REQUIRED)
    message(STATUS "study: using ${study_wrapped} in place of nvcc_wrapper")
    set(CMAKE_CXX_COMPILER "${study_wrapped}")
    if(NOT CMAKE_CXX_COMPILER_LOADED)
      set(CMAKE_CXX_COMPILER "${study_wrapped}" CACHE FILEPATH "The C++ compiler" FORCE)
    endif()
  endif()
endmacro()
