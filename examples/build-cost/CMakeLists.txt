# One program in both models, as `study experiment build-cost` compiles it. That command sets
# KERNEL_COUNTS, and reads what this file writes into facts.txt.
cmake_minimum_required(VERSION 3.25)
project(build_cost LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(KERNEL_COUNTS 3 CACHE STRING "The sizes of the program, each a multiple of three")

if(DEFINED ENV{Kokkos_ROOT} AND NOT "$ENV{Kokkos_ROOT}" STREQUAL "")
  find_package(Kokkos REQUIRED PATHS "$ENV{Kokkos_ROOT}" NO_DEFAULT_PATH)
else()
  find_package(study QUIET)
  find_package(Kokkos REQUIRED HINTS "${STUDY_PACKAGE_KOKKOS}")
endif()

# Only a Kokkos for CUDA goes through the same compiler as the CUDA version.
set(space Host)
set(models kokkos)
if(Kokkos_ENABLE_CUDA)
  set(space Cuda)
  list(APPEND models native)
  set(CMAKE_CUDA_ARCHITECTURES "${Kokkos_CUDA_ARCHITECTURES}")
  set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
  set(CMAKE_CUDA_RUNTIME_LIBRARY Shared) # as Kokkos links it
  enable_language(CUDA)
  # CMake knows this option only from 3.25.2.
  set(CMAKE_CUDA17_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA17_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
file(WRITE "${PROJECT_BINARY_DIR}/facts.txt" "${Kokkos_VERSION}\n${space}
${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\n${CMAKE_CUDA_COMPILER_VERSION}\n")

set(release -O3 -DNDEBUG)
set(debug -O0 -g $<$<STREQUAL:${space},Cuda>:-G>)
set(checked ${release} -DKOKKOS_ENABLE_DEBUG_BOUNDS_CHECK)
set(native_source native.cu)
set(kokkos_source kokkos.cpp)

foreach(model IN LISTS models)
  foreach(build release debug checked)
    foreach(kernels IN LISTS KERNEL_COUNTS)
      set(program ${model}-${build}-${kernels})
      add_library(${program}-object OBJECT ${${model}_source})
      target_compile_options(${program}-object PRIVATE ${${build}} -DKERNELS=${kernels})
      add_executable(${program})
      target_link_libraries(${program} PRIVATE ${program}-object)
      if(model STREQUAL kokkos)
        target_link_libraries(${program}-object PUBLIC Kokkos::kokkos)
      endif()
    endforeach()
  endforeach()
endforeach()
