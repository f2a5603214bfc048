# The workloads that come with study. Objects, not archives: nothing refers to a variant, so the
# linker would drop it from an archive.

study_glob(kokkos_sources kokkos/*.cpp)
study_glob(native_sources native/*.cu native/features/*.cu)
study_glob(vendor_sources native/vendor/*.cu)
study_glob(runtime_sources kokkos/support/*.cpp)
study_glob(shared_sources common/algorithms/*.hpp common/workloads/*.hpp common/csr.hpp
           kokkos/support/sums.hpp kokkos/support/last_team.hpp native/support/sums.cuh
           native/support/reduction.cuh native/support/features.cuh)
set(shown_sources ${native_sources} ${vendor_sources} ${kokkos_sources} ${shared_sources})
if(STUDY_BUNDLE)
  include("${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake")
  # In 5.2.2, Kokkos_Graph.hpp does not compile after Kokkos_ScatterView.hpp.
  study_bundle(kokkos_sources kokkos_bundle.cpp kokkos/support/graph.hpp ${kokkos_sources})
  study_bundle(native_sources native_bundle.cu ${native_sources})
  study_bundle(vendor_sources vendor_bundle.cu ${vendor_sources})
endif()

add_library(study_kokkos OBJECT)
study_add_workloads(study_kokkos ${kokkos_sources} ${runtime_sources})
study_describe(study_kokkos ${shown_sources})
set(STUDY_OBJECTS study_kokkos)

if(STUDY_HAS_CUDA)
  add_library(study_native OBJECT ${native_sources} ${vendor_sources})
  study_set_flags(study_native)
  target_link_libraries(study_native PRIVATE study::harness CUDA::cublas CUDA::cusparse)
  list(PREPEND STUDY_OBJECTS study_native)
endif()

# The same sources again, for debugging. They come last, so that where both copies instantiate one
# template the linker keeps the optimised one.
if(STUDY_KOKKOS_BACKEND STREQUAL "cuda" AND STUDY_DEBUG_WORKLOADS)
  add_library(study_debug OBJECT)
  foreach(workload IN LISTS STUDY_DEBUG_WORKLOADS)
    study_add_workloads(study_debug native/${workload}.cu kokkos/${workload}.cpp)
  endforeach()
  target_compile_definitions(study_debug PRIVATE STUDY_DEBUG_COPY)
  target_compile_options(study_debug PRIVATE -G)
  list(APPEND STUDY_OBJECTS study_debug)
endif()

function(study_link_suite target)
  target_link_libraries(${target} PRIVATE ${STUDY_OBJECTS} study::harness)
endfunction()
