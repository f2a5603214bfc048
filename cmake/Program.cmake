# study_add_program(TARGET FILE...) makes a study program from a user's workload files: .cu files
# hold CUDA variants, other sources Kokkos variants. See docs/your-workload.md.

set(STUDY_MODULES "${CMAKE_CURRENT_LIST_DIR}" CACHE INTERNAL "")
include("${STUDY_MODULES}/Find.cmake")
include("${STUDY_MODULES}/HostCompiler.cmake")

# A macro, since CMake enables a language only at a folder's own scope.
macro(study_use_toolchain)
  if(NOT DEFINED STUDY_HAS_CUDA)
    if(NOT CMAKE_BUILD_TYPE)
      set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    if(NOT DEFINED CMAKE_CXX_EXTENSIONS)
      set(CMAKE_CXX_EXTENSIONS OFF) # or Kokkos warns
    endif()
    study_unwrap_host_compiler()
    find_package(Threads REQUIRED)
    find_package(OpenMP REQUIRED COMPONENTS CXX)
    include("${STUDY_MODULES}/Cuda.cmake")
    include("${STUDY_MODULES}/Kokkos.cmake")
  endif()
endmacro()

macro(study_add_program target)
  study_use_toolchain()
  study_require_found()
  add_executable(${target})
  study_add_workloads(${target} ${ARGN})
  study_describe(${target} ${ARGN})
  target_sources(${target} PRIVATE "${STUDY_INTERNALS}/kokkos/support/runtime.cpp")
  study_compile_with_kokkos("${STUDY_INTERNALS}/kokkos/support/runtime.cpp")
endmacro()

function(study_set_flags target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CUDA_STANDARD 20 CXX_EXTENSIONS OFF
                                             CXX_SCAN_FOR_MODULES OFF)
  # nvcc takes a host reference's std::vector<long double> for device code.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CUDA>:${STUDY_CUDA_FLAGS};-diag-suppress=20208>")
endfunction()

# With a CUDA Kokkos, both sides are compiled as CUDA by the same nvcc with the same flags.
function(study_compile_with_kokkos source)
  if(Kokkos_ENABLE_CUDA)
    set_source_files_properties("${source}" PROPERTIES LANGUAGE CUDA)
  endif()
endfunction()

function(study_add_workloads target)
  if(NOT ARGN)
    message(FATAL_ERROR "study_add_program(${target} FILE...) needs the workload's files.")
  endif()
  foreach(source IN LISTS ARGN)
    if(source MATCHES "\\.(cpp|cxx|cc)$")
      study_compile_with_kokkos("${source}")
    endif()
    if(STUDY_HAS_CUDA OR NOT source MATCHES "\\.cu$")
      target_sources(${target} PRIVATE "${source}")
    endif()
  endforeach()
  study_set_flags(${target})
  target_link_libraries(${target} PRIVATE study::harness Kokkos::kokkos)
  if(STUDY_KOKKOS_BACKEND STREQUAL "cuda")
    target_compile_definitions(${target} PRIVATE STUDY_KOKKOS_ON_GPU)
  endif()
endfunction()

# Compiles the build's description and the text of the given files into a target.
function(study_describe target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  set(cxx_compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}" cxx_flags)
  set(cuda_compiler "")
  set(cuda_flags "")
  if(STUDY_HAS_CUDA)
    set(cuda_compiler "nvcc ${CMAKE_CUDA_COMPILER_VERSION}")
    string(JOIN " " cuda_flags ${CMAKE_CUDA_FLAGS} ${STUDY_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${type}}
                "-arch=sm_${CMAKE_CUDA_ARCHITECTURES}")
  endif()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${target}_description.cpp")
  file(WRITE "${output}.cmake" "")
  set(source_dir "${CMAKE_CURRENT_SOURCE_DIR}")
  set(files ${ARGN})
  foreach(name output source_dir files STUDY_VERSION cxx_compiler cxx_flags cuda_compiler cuda_flags)
    file(APPEND "${output}.cmake" "set(${name} [==[${${name}}]==])\n")
  endforeach()
  # On every build, since the commit changes without a new configure.
  add_custom_target(${target}_description
    COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${output}.cmake" -P "${STUDY_MODULES}/Describe.cmake"
    BYPRODUCTS "${output}" VERBATIM)
  add_dependencies(${target} ${target}_description)
  target_sources(${target} PRIVATE "${output}")
  # Tells one build from another, for --resume and merge.
  target_link_options(${target} PUBLIC "$<HOST_LINK:LINKER:--build-id>")
endfunction()
